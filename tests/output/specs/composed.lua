core_size = 2
dependencies = true
max_size = "4*cpus"
capacity = 64
policy = "block"
prestart = true
completions = true
resizable = true
max_wait = "1s"
groups = true
lanes = true
visibility = "hidden"
configurable = true
metrics = true
trace = 1000
checks = true
clock = "manual"
include = "types.h"
on_thread_start = "prepare_worker"
allocate = "take_memory"
deallocate = "return_memory"

task "int fetch_part(int part)" { drop = "forget_part", fails = "result < 0" }
task "void scale(size_t begin, size_t end, float *v, float by)" { range = true }
task "point centre(int first, int last)" {
    range = true,
    reduce = "(point){ left.x + right.x, left.y + right.y }",
}
task "void await_reply(int id)" { blocking = true }
