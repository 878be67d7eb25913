preset = "work_stealing"
max_wait = "50ms"
policy = "caller_runs"
