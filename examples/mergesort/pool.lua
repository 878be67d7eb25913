name = "sorter"
preset = "work_stealing"

task "void sort_into(uint32_t *to, uint32_t *from, size_t count)"
