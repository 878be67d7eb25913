preset = "cached"
dependencies = true
groups = true
timers = true
metrics = true
on_thread_stop = "leave_group"
