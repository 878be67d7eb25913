preset = "single"
capacity = 4
lanes = true
groups = true
