preset = "single"
capacity = 3
policy = "block"
prestart = true

task "int step(int n)"
