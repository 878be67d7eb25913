-- One worker that runs tasks one at a time, in order: the JDK's newSingleThreadExecutor.
-- State that only these tasks touch needs no lock.

preset = "single"

task "void append_line(char *line)" { drop = "forget_line" }
task "int flush_lines(void)" { fails = "result != 0" }
