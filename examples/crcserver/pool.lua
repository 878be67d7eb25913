name = "readers"
core_size = 4
capacity = 16
policy = "abort" -- The event loop must never wait: past 4 + 16 files, clients hear "busy".
groups = true
metrics = true
clock = "monotonic"
on_terminated = "announce_termination"

task "int64_t checksum(const char *name)" { fails = "result < 0" }
task "void reply_and_free(struct request *request)"
