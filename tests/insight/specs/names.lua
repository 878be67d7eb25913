-- Names that cannot be told from the constants of their kinds alone.
name = "My_task"
preset = "scheduled"

task "void b(int n)"
task "void a_task_b(void)"
task "void Upper(void)"
task "void Mixed_task_B(int n)"
