-- keyed, lanes and stream.
preset = "fixed"
core_size = 2
lanes = true

task "void tiny_by_key(uint64_t arg)"
task "uint64_t answer(uint64_t arg)"
