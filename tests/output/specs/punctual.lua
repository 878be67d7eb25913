max_wait = "50ms"
policy = "block"
max_size = "4*cpus"
timers = true
