preset = "fixed"

task "void add(int amount)"
