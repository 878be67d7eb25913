name = "readers"
core_size = 4
capacity = 16
policy = "abort" -- The event loop must never wait: past 4 + 16 requests, clients hear "busy".
completions = true

task "int64_t checksum(const char *name)" { fails = "result < 0" }
