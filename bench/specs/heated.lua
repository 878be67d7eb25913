-- heat.
preset = "fixed"
core_size = 2

task "void sweep_lines(size_t begin, size_t end, const void *from, void *to, void *scratch)" {
    range = true,
}
