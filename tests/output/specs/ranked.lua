queue = "priority"
timers = true
max_size = "unbounded"
growth = "threads_first"
