-- A worker for every task that finds none idle: the JDK's newCachedThreadPool.
-- It suits tasks that mostly wait. Nothing is queued, and idle workers retire.

preset = "cached"
max_size = 256 -- the preset has no limit of its own; past this one, tasks are refused
keep_alive = "60s"
stack_size = "256KiB" -- many threads, so smaller stacks than the default 8 MiB

task "int fetch(const char *url, int out_fd)" { fails = "result < 0" }
