preset = "single"

task "void tiny_in_order(uint64_t arg)"
