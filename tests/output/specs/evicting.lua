core_size = 1
max_size = 3
capacity = 1
timers = true
policy = "discard_oldest"
