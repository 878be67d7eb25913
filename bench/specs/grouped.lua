-- group and cancel-group.
preset = "fixed"
core_size = 2
groups = true

task "void tiny(uint64_t arg)"
task "void tiny_once_released(uint64_t arg)"
