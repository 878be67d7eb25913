-- Any number of workers, through the `cpus` option, for tasks that take or measure time.
preset = "fixed"

task "void tiny(uint64_t arg)"
task "void churning(uint64_t arg)"
task "void timed(uint64_t arg)"
task "void meet(uint64_t arg)"
