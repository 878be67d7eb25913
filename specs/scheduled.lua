-- Delayed and periodic tasks: the JDK's newScheduledThreadPool.

preset = "scheduled"
core_size = 1 -- how many timers may run at once

delayed_after_shutdown = "run" -- destroy waits for pending one-shot timers; "cancel" does not
periodic_after_shutdown = "cancel"
missed_runs = "burst" -- after an overrun a fixed rate catches up; "skip" does not
periodic_failure = "continue" -- a series outlives a failed run; "stop" ends it

task "void expire(uint64_t session)"
task "int heartbeat(int fd)" { fails = "result < 0" }
