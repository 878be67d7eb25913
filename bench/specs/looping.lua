preset = "fixed"
core_size = 2

task "void bump_cells(size_t begin, size_t end)" { range = true }
task "void grind_rows(size_t begin, size_t end)" { range = true }
