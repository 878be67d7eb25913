-- short-queue: far more room than is ever used.
preset = "fixed"
core_size = 2
capacity = 16 * 1024 * 1024

task "void tiny(uint64_t arg)"
