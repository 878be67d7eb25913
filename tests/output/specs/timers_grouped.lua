preset = "scheduled"
dependencies = true
groups = true
on_done = "deliver_part"
lanes = true
metrics = true
checks = true
