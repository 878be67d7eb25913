-- fifo.lua with a trace.
preset = "fixed"
core_size = 2
trace = 4096

task "void tiny(uint64_t arg)"
