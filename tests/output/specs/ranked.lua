queue = "priority"
max_size = "unbounded"
growth = "threads_first"
