preset = "work_stealing"
core_size = 2

task "uint64_t fib(int n)"
