-- The tests choose the queue, and all else, with -D.
core_size = 2

task "void hang(int id)"
task "int greetUser(const char *name, double weight)" { fails = "result < 0" }
task "void tick(void)"
