-- fifo.lua as a library has to write it: each task carries a function pointer.
preset = "fixed"
core_size = 2
include = "poolgen/callback.h"

task "void call_back(callback function, uint64_t arg)"
