preset = "single"
stack_size = "256KiB"

task "long errand(void *argument)"
