-- timers and lateness.
preset = "scheduled"
core_size = 2

task "void timed(uint64_t arg)"
