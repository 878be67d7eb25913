preset = "scheduled"

task "int clip(int size, int limit)" { fails = "result != size" }
task "void consume(char *text)" { drop = "free" }
task "void hang_up(int descriptor)" { drop = "close" }
