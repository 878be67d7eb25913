queue = "priority"
core_size = 2
configurable = true
metrics = true
