preset = "work_stealing"
max_wait = "50ms"
max_size = 64
policy = "caller_runs"

task "void download(int id)" { blocking = true }
