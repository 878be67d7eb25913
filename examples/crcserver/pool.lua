name = "readers"
core_size = 4
capacity = 16
policy = "abort" -- The event loop must never wait: past 4 + 16 files, clients hear "busy".
groups = true
timers = true
metrics = true
clock = "monotonic"
on_terminated = "announce_termination"

task "bool checksum(struct file *file)" { fails = "!result" }
task "void reply_and_free(struct request *request)"
task "void report(int fd)"
