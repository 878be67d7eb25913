preset = "scheduled"
groups = true
lanes = true
metrics = true
checks = true
