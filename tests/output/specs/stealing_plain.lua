preset = "work_stealing"
core_size = 1
spin = 0
checks = true
