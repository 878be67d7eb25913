preset = "work_stealing"
dependencies = true
groups = true
lanes = true
timers = true
completions = true
metrics = true
checks = true
clock = "manual"

task "double total(size_t begin, size_t end)" { range = true, reduce = "left + right" }
