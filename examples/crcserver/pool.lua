name = "readers"
max_wait = "1s"
policy = "abort" -- The event loop must never wait: a client whose file would, hears "busy".
max_size = 32 -- files that are read at once
groups = true
timers = true
metrics = true
clock = "monotonic"
on_terminated = "announce_termination"

task "bool checksum(struct file *file)" { fails = "!result", blocking = true }
task "void reply_and_free(struct request *request)"
task "void report(int fd)"
