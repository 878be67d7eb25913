-- cholesky.
preset = "fixed"
core_size = 2
dependencies = true

task "void work_on_tile(const void *step)"
