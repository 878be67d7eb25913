core_size = 0
max_size = 8
queue = "handoff"
policy = "caller_runs"
completions = true
on_thread_stop = "leave"
