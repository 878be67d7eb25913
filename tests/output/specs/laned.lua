queue = "unbounded"
core_size = 1
max_size = 4
growth = "threads_first"
resizable = true
lanes = true
on_done = "deliver_shade"
dependencies = true
clock = "monotonic"
on_thread_start = "prepare_shader"

task "void shade(long begin, long end)" { range = true }
