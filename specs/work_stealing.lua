-- Tasks that split themselves with fork and join: the JDK's newWorkStealingPool.
-- Each worker has its own queue, and takes from the others when it runs dry.

preset = "work_stealing"
core_size = "cpus"

task "int64_t sum_range(const int32_t *values, size_t count)"
