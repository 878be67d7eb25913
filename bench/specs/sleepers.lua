-- interrupt and seat: thousands of workers, asleep inside tasks.
preset = "cached"
stack_size = "64KiB"

task "void doze(void)"
