preset = "work_stealing"
core_size = 2

task "int fibonacci(int n)"
