capacity = 8
core_size = 2
policy = "discard_oldest"
growth = "threads_first"
max_size = 4
groups = true
