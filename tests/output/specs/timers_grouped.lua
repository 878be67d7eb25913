preset = "scheduled"
dependencies = true
groups = true
lanes = true
metrics = true
checks = true
