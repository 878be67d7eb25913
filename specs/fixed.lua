-- A set number of workers and a first-in, first-out queue: the JDK's newFixedThreadPool.
-- The queue has no limit; set `capacity` to give it one.

preset = "fixed"
core_size = "cpus" -- or a number, or "2*cpus"

-- With no `task` line the pool has one task, `run`. Define `void fixed_run(void *arg)`, and hand
-- it in with `fixed_execute(pool, fixed_task_run(arg))`.
