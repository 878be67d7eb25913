-- spawn and spawn4.
preset = "fixed"
core_size = 2

task "void tiny(uint64_t arg)"
