-- roundtrip, trickle, memory and crowd: one pool has to be both quick to wake and cheap when idle.
preset = "fixed"
core_size = 2

task "void tiny(uint64_t arg)"
task "void tiny_once_released(uint64_t arg)"
task "uint64_t answer(uint64_t arg)"
task "void working(uint64_t arg)"
