preset = "single"
include = "inlined_tasks.h"

task "int cube(int n)" { drop = "forget_cube" }
