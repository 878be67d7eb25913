preset = "fixed"
core_size = 2
capacity = 1024
policy = "block"

task "void tiny(uint64_t arg)"
