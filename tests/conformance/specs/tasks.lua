-- The suite's tasks, which take the place of those in the spec under test.
name = "pool"
preset = "work_stealing"
include = "task_types.h"

task "int work(struct job *job)" { drop = "forget", fails = "result < 0" }
task "void ping(void)"
task "struct span stretch(struct span span, double factor, char label)"
task "int use_large_frame(void)" { declare = false }
task "int stall(struct job *job)" { drop = "forget", fails = "result < 0", blocking = true }
task "int carry(struct parcel parcel, int label)" { drop = "lose" }

task "int visit(int64_t begin, int64_t end, struct loop *loop)" {
    range = true,
    fails = "result < 0 || begin == FAILING_START",
    drop = "forget_visit",
}
for _, type in ipairs({ "int8_t", "uint8_t", "int16_t", "int32_t", "uint32_t", "uint64_t" }) do
    task(("void visit_%s(%s from, %s to, struct loop *loop)"):format(type, type, type))({
        range = true,
    })
end
task "double add_up(size_t begin, size_t end, struct loop *loop)" {
    range = true,
    reduce = "left + right",
}
task "struct route travel(int begin, int end, struct loop *loop)" {
    range = true,
    reduce = "join_routes(left, right)",
}
task "struct tally count_up(int begin, int end, struct loop *loop)" {
    range = true,
    reduce = "add_tallies(left, right)",
}
