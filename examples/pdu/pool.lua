name = "walkers"
preset = "fixed" -- Its queue is unbounded, so a task can always add more.
core_size = "2*cpus" -- Some wait for the disk.
groups = true

task "bool scan(struct tree *tree, char *folder)" { fails = "!result" }
