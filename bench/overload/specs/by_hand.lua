-- The program gives the sizes.
preset = "fixed"
capacity = 1
configurable = true

task "void compute(uint64_t request)"
