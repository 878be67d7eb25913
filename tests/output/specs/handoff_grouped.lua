preset = "cached"
dependencies = true
groups = true
on_done = "deliver_result"
timers = true
metrics = true
on_thread_stop = "leave_group"
