preset = "work_stealing"
prestart = true
on_thread_start = "steal_started"
on_thread_stop = "steal_stopped"
on_terminated = "steal_terminated"
before_task = "steal_before"
after_task = "steal_after"
on_failure = "steal_failed"

task "long sum(const int *values, size_t count)" { drop = "forget_sum", fails = "result < 0" }
task "void sweep(void)"
task "void comb(int begin, int end)" { range = true }
