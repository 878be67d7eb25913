preset = "single"
stack_size = "4KiB"

task "int mark(int place)"
