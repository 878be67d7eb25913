name = "counter"
core_size = "cpus"
capacity = 16
policy = "block"

task "long count_lines(const char *path)" { fails = "result < 0" }
