-- graph.
preset = "fixed"
core_size = 2
dependencies = true

task "void set_cell(uint64_t index)"
