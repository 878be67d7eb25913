-- The README's pool: the five classic settings, and one task.

core_size = 2
max_size = 8
keep_alive = "30s"
queue = "bounded"
capacity = 1024
policy = "caller_runs"

task "size_t measure(const char *word)"
