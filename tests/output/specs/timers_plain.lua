preset = "scheduled"
