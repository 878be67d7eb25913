local front = require("front")

-- In each case the message belongs to the last setting, which is put on line 2.
describe("settings that cannot go together:", function()
    for _, case in ipairs({
        { "", 'queue = "bounded"', "needs a capacity" },
        { 'queue = "unbounded"', "capacity = 8", "does not apply" },
        { 'preset = "cached"', "capacity = 8", "does not apply" },
        { "capacity = 8 core_size = 4", "max_size = 3", "raise it to 4" },
        { 'capacity = 8 core_size = "2*cpus"', 'max_size = "cpus"', "raise it to 2*cpus" },
        { "capacity = 8 core_timeout = true", "keep_alive = 0", "above 0" },
        { 'queue = "stealing"', "keep_alive = 0", "above 0" },
        { 'queue = "handoff"', 'policy = "discard_oldest"', "nothing to discard" },
        { 'queue = "priority" capacity = 8', 'policy = "discard_oldest"', "most urgent" },
        { 'queue = "delay" capacity = 8', 'policy = "discard_oldest"', "due next" },
        { 'queue = "delay" capacity = 8', 'policy = "caller_runs"', "before it is due" },
        { 'queue = "stealing"', "capacity = 8", "does not apply" },
        { 'queue = "stealing"', 'policy = "abort"', "does not apply" },
        { 'queue = "stealing"', 'growth = "threads_first"', "does not apply" },
        { 'queue = "stealing"', "resizable = true", "does not apply" },
        { 'queue = "priority"', 'max_wait = "1s"', "does not apply" },
        { 'preset = "cached"', 'max_wait = "1s"', "does not apply" },
        { 'preset = "scheduled"', 'max_wait = "1s"', "does not apply" },
        { "", "max_wait = 0", "above 0" },
        { 'max_wait = "1s"', 'policy = "discard_oldest"', "drops no accepted task" },
        { "capacity = 8", 'delayed_after_shutdown = "cancel"', "only to timers" },
        { "capacity = 8", 'periodic_after_shutdown = "run"', "only to timers" },
        { "capacity = 8", 'missed_runs = "skip"', "only to timers" },
        { "capacity = 8", 'periodic_failure = "stop"', "only to timers" },
    }) do
        it(case[1] .. " " .. case[2], function()
            front.refuses(case[1] .. "\n" .. case[2], 2, case[3])
        end)
    end

    it("no queue at all", function()
        front.refuses("", 1, "the pool has no queue")
    end)
end)

describe("a setting with no effect is a warning, until one more gives it effect:", function()
    local FAILING_TASK = 'task "int f(void)" { fails = "result" }'
    local BLOCKING_TASK = 'task "void f(void)" { blocking = true }'

    for _, case in ipairs({
        { 'queue = "unbounded" core_size = 2', "max_size = 8", 'growth = "threads_first"' },
        { 'queue = "priority" core_size = 0', "max_size = 2", "capacity = 8" },
        { 'queue = "priority"', 'max_size = "unbounded"', "capacity = 8" },
        { 'queue = "delay" capacity = 8', 'max_size = "2*cpus"', 'core_size = "2*cpus"' },
        { 'preset = "fixed"', 'policy = "block"', "capacity = 8" },
        { 'preset = "fixed"', 'policy = "block"', 'max_wait = "1s"' },
        { 'queue = "unbounded" core_size = 2', "max_size = 8", 'max_wait = "1s"' },
        { 'preset = "fixed"', 'on_saturated = "f"', "capacity = 8" },
        { 'preset = "fixed"', 'keep_alive = "1s"', "core_timeout = true" },
        { "capacity = 8", 'keep_alive = "1s"', "resizable = true" },
        { "capacity = 8", 'growth = "threads_first"', 'max_size = "2*cpus"' },
        { 'preset = "cached"', "prestart = true", "core_size = 1" },
        { 'preset = "cached"', "core_timeout = true", "core_size = 1" },
        { 'queue = "unbounded" core_size = 2', "max_size = 8", BLOCKING_TASK },
        { 'queue = "delay" core_size = 2', "max_size = 8", BLOCKING_TASK },
        { 'preset = "scheduled"', BLOCKING_TASK, "max_size = 8" },
        { 'preset = "work_stealing"', BLOCKING_TASK, "max_size = 64" },
        { 'preset = "fixed"', 'on_failure = "log_it"', FAILING_TASK },
        { 'preset = "scheduled"', 'periodic_failure = "continue"', FAILING_TASK },
    }) do
        it(table.concat(case, " "), function()
            front.warns(case[1] .. "\n" .. case[2], 2, "has no effect")
            front.pool(table.concat(case, "\n"))
        end)
    end
end)

describe("the rules", function()
    it("warn of caller_runs with on_thread_start", function()
        front.warns(
            'capacity = 8 on_thread_start = "f"\npolicy = "caller_runs"',
            2,
            "on_thread_start"
        )
    end)

    it("let a numeric max_size cap a core size in CPUs", function()
        assert.equal(4, front.pool('queue = "unbounded" max_size = 4').max_size.count)
    end)

    it("draw no conclusions from a value that is already wrong", function()
        front.refuses('capacity = "many"\nmax_size = "2*cpus"\npolicy = "block"', 1, "capacity")
        front.refuses('preset = "timers"\nmissed_runs = "skip"', 1, "preset")
        front.refuses(
            'preset = "fixed" on_failure = "g"\ntask "int f(" { fails = "result" }',
            2,
            "("
        )
    end)

    it("report every mistake in one run, in the order of the spec", function()
        local _, messages = front.read(table.concat({
            'task "int class(void)"',
            "max_size = 2",
            "keep_alive = 30",
            "core_size = 4",
            "queue = bounded",
            "colour = 1",
            'task "void log_it(const char *, ...)"',
        }, "\n"))
        assert.equal("123567", (messages:gsub("p%.lua:(%d): error: [^\n]*\n", "%1")))
    end)
end)

describe("a likely mistake is a warning:", function()
    it("a stack size that lacks its unit", function()
        front.warns("capacity = 8\nstack_size = 256", 2, "is in bytes")
    end)

    it("a single worker that does not keep order", function()
        front.warns('preset = "single"\nqueue = "stealing"', 2, "does not keep the order")
    end)
end)
