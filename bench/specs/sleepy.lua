-- The roundtrip pool without spinning.
preset = "fixed"
core_size = 2
spin = 0

task "uint64_t answer(uint64_t arg)"
