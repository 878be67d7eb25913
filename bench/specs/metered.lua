-- fifo.lua with metrics.
preset = "fixed"
core_size = 2
metrics = true

task "void tiny(uint64_t arg)"
