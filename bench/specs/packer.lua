-- compress.
preset = "fixed"
core_size = 2
lanes = true

task "uint64_t pack_block(uint64_t block)"
