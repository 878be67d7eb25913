local explain = require("emit.explain")
local front = require("front")

local function page(text)
    return explain.pool(front.read(text))
end

local function questions(text)
    local asked = {}
    for question in page(text):gmatch("%+%- ([^?]*)%?") do
        table.insert(asked, question)
    end
    return table.concat(asked, "; ")
end

describe("the explanation", function()
    local SIZES = "core_size = 2 max_size = 8 "

    for _, case in ipairs({
        {
            SIZES .. "capacity = 5",
            "fewer than 2 workers; fewer than 5 queued; fewer than 8 workers",
        },
        {
            SIZES .. 'capacity = 5 growth = "threads_first"',
            "fewer than 2 workers; is a worker idle; fewer than 8 workers; fewer than 5 queued",
        },
        {
            SIZES .. 'queue = "handoff"',
            "fewer than 2 workers; is a worker idle; fewer than 8 workers",
        },
        { SIZES .. 'queue = "unbounded"', "fewer than 2 workers" },
        {
            SIZES .. 'max_wait = "50ms"',
            "fewer than 2 workers; under 50 ms to wait; fewer than 8 workers",
        },
        {
            SIZES .. 'capacity = 5 task "void f(void)" { blocking = true }',
            "fewer than 2 workers; is a worker blocked; fewer than 5 queued; fewer than 8 workers",
        },
        { 'preset = "single" capacity = 5', "no worker yet; fewer than 5 queued" },
        { 'core_size = 0 queue = "unbounded"', "no worker yet" },
        { 'preset = "fixed" core_size = "2*cpus"', "fewer workers than 2*cpus" },
    }) do
        it("asks in the order of admission: " .. case[1], function()
            assert.equal(case[2], questions(case[1]))
        end)
    end

    for _, case in ipairs({
        { SIZES .. "capacity = 5", "8 threads, with 8 MiB of stack each: 64 MiB" },
        { SIZES .. "capacity = 5", "Unbounded Nothing." },
        { SIZES .. "capacity = 5 timers = true", "Unbounded The number of timers." },
        { SIZES .. 'capacity = 5 policy = "block"', "policy block: the caller waits for room" },
        { SIZES .. 'queue = "unbounded"', "Worst case 2 threads" },
        { 'queue = "unbounded" max_size = 4', "Worst case 4 threads" },
        { 'preset = "fixed"', "Unbounded The queue" },
        { 'preset = "work_stealing" max_wait = "1s"', "policy abort: the call fails" },
        { 'preset = "fixed"', "Servers Set max_wait" },
        {
            SIZES .. 'queue = "delay" task "void f(void)" { blocking = true }',
            "Worst case 8 threads",
        },
        { 'preset = "cached"', "Unbounded Threads" },
        { 'preset = "work_stealing"', "1 thread per CPU" },
        { 'preset = "work_stealing"', "idle for 1 min retires, down to none" },
        { 'preset = "scheduled"', "every one-shot timer, however distant" },
        { 'preset = "scheduled" delayed_after_shutdown = "cancel"', "not yet due are cancelled" },
    }) do
        it(("of %s says: %s"):format(case[1], case[2]), function()
            front.contains(page(case[1]):gsub("%s+", " "), case[2])
        end)
    end

    it("lists a switch only if it is on", function()
        assert.not_matches("= false", page("capacity = 8 prestart = false groups = false"))
        assert.matches(
            "prestart = true.*groups = true",
            page("capacity = 8 prestart = true groups = true")
        )
    end)

    it("leaves out the settings that a queue does not take", function()
        assert.not_matches("policy", page('preset = "work_stealing"'))
        assert.not_matches("missed_runs", page('preset = "fixed"'))
        assert.matches("missed_runs = burst", page('preset = "scheduled"'))
    end)
end)
