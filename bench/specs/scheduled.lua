-- timers and lateness.
preset = "scheduled"
core_size = 2

task "void timed(uint64_t arg)"
task "void timed_with_slack(uint64_t arg)"
