core_size = "cpus"
max_size = "4*cpus"
keep_alive = "250ms"
capacity = 1000
policy = "block"
growth = "threads_first"
core_timeout = true
prestart = true
resizable = true
completions = true
spin = "20us"
stack_size = "256KiB"
thread_name = 'a "b" */ %s \\ ??/ é'
signals = "blocked"
include = { "types.h", "<unistd.h>" }
on_thread_start = "started"
on_thread_stop = "stopped"
on_terminated = "terminated"
before_task = "before"
after_task = "after"
on_failure = "failed"
on_saturated = "saturated"

task "point middle(const point a, point b)" { drop = "forget_middle", fails = "result.x < 0" }
task "const char *describe(struct request *const request, int grid[4][4], bool loud)"
task "void notify(callback done, void *restrict data)"
task "long double precise(unsigned char, uint64_t)"
task "int fsync(int fd)" { declare = false, fails = "result != 0" }
task "void idle(void)"
