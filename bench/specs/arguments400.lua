preset = "fixed"
core_size = 2
capacity = 1024
policy = "block"
include = "harness/blocks.h"

task "void read400(bytes400 block)"
