core_size = 2
queue = "handoff"
policy = "block"
resizable = true
prestart = true
