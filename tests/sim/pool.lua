-- The tasks of the explorer's pools. The catalogue gives the settings.
-- luacheck: allow defined, read globals task, ignore 131
preset = "fixed"
include = "spans.h"

task "int work(struct job *subject)" { drop = "forget", fails = "result < 0" }
task "uint64_t piece(int begin, int end, struct loop *whole)" {
    range = true,
    reduce = "join_spans(left, right)",
    fails = "result == 0",
}
