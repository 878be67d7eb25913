-- The suite's tasks, which take the place of those in the spec under test.
name = "pool"
preset = "work_stealing"
include = "task_types.h"

task "int work(struct job *job)" { drop = "forget", fails = "result < 0" }
task "void ping(void)"
task "struct span stretch(struct span span, double factor, char label)"
task "int use_large_frame(void)" { declare = false }
