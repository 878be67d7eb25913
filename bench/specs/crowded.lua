-- crowd-bounded.
preset = "fixed"
core_size = 2
capacity = 1024
policy = "block"

task "void working(uint64_t arg)"
