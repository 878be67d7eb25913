-- A bounded pool to start from: it grows under load, and slows its callers when it is full.
-- `gen/poolgen --explain specs/thumbs.lua` says what any change here would do.

core_size = 2 -- workers that stay
max_size = 8 -- more start only once the queue is full
keep_alive = "30s" -- and retire after idling this long
queue = "bounded"
capacity = 1024
policy = "caller_runs" -- with no room left, the submitter runs the task itself

-- `drop` is called in place of a task that will never run, to free its arguments.
task "int resize(char *path, int width)" { drop = "forget_resize", fails = "result < 0" }
task "void purge(void)"
