preset = "cached"
groups = true
metrics = true
on_thread_stop = "leave_group"
