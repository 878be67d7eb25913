-- The same for every load.
max_wait = "50ms"
max_size = "64*cpus"

task "void compute(uint64_t request)"
task "void ask(uint64_t request)" { blocking = true }
