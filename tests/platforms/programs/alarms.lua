preset = "scheduled"
core_size = "cpus"
completions = true
stack_size = "256KiB"

task "int echo(int value)"
