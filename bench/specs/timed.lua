-- fifo.lua with timers.
preset = "fixed"
core_size = 2
timers = true
delayed_after_shutdown = "cancel"

task "void tiny(uint64_t arg)"
