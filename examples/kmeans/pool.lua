name = "loops"
preset = "fixed"
include = "clusters.h"

task "void scatter(size_t begin, size_t end, struct point *points)" { range = true }
task [[
    struct totals assign(size_t begin, size_t end, const struct point *points,
                         const struct point *centres)
]] { range = true, reduce = "add_totals(left, right)" }
