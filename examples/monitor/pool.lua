name = "jobs"
preset = "scheduled"
core_size = 2 -- A job stuck on a slow disk does not hold up the others.
missed_runs = "skip"
on_failure = "report_failure"

task "bool log_load(void)" { fails = "!result" }
task "bool log_free_space(const char *folder)" { fails = "!result" }
task "bool write_heartbeat(const char *path)" { fails = "!result", drop = "remove_heartbeat" }
