preset = "single"
lanes = true

task "void block(void)"
task "void nothing(void)"
