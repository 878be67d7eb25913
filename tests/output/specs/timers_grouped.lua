preset = "scheduled"
groups = true
metrics = true
checks = true
