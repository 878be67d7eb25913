queue = "unbounded"
spin = 0

task "void tick(void)"
