preset = "cached"

task "void tiny(uint64_t arg)"
