-- A stealing pool of any number of workers, through the `cpus` option.
preset = "work_stealing"

task "void tiny(uint64_t arg)"
task "void leaf(void)"
task "uint64_t pairs(uint64_t count)"
