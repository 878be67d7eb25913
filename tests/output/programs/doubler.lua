preset = "fixed"
core_size = 2

task "int twice(int n)"
