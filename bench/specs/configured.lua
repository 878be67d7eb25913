-- bounded.lua, whose sizes the program gives at run time.
preset = "fixed"
capacity = 1
policy = "block"
configurable = true

task "void tiny(uint64_t arg)"
