local front = require("front")

local SECOND = 1000000000

local function size(count, per_cpu)
    return { count = count, per_cpu = per_cpu or false }
end

describe("a spec with only a capacity", function()
    it("gets every default, and the default task", function()
        assert.same({
            name = "p",
            core_size = size(1, true),
            max_size = size(1, true),
            keep_alive = 60 * SECOND,
            queue = "bounded",
            capacity = 8,
            policy = "abort",
            growth = "queue_first",
            core_timeout = false,
            prestart = false,
            resizable = false,
            completions = false,
            groups = false,
            lanes = false,
            timers = false,
            dependencies = false,
            configurable = false,
            locked = {},
            max_follows_core = true,
            metrics = false,
            checks = false,
            spin = "auto",
            stack_size = 8 * 1024 * 1024,
            thread_name = "p",
            signals = "inherit",
            includes = {},
            hooks = {},
            delayed_after_shutdown = "run",
            periodic_after_shutdown = "cancel",
            missed_runs = "burst",
            periodic_failure = "continue",
            tasks = {
                {
                    name = "run",
                    callee = "p_run",
                    parameters = {
                        {
                            name = "arg",
                            declaration = "void *arg",
                            type = "void *",
                            member = "void *arg",
                        },
                    },
                    tags = {},
                    declare = true,
                    range = false,
                },
            },
        }, front.pool("capacity = 8"))
    end)
end)

describe("a setting", function()
    local ROOMY = 'capacity = 8 resizable = true task "int f(void)" { fails = "result" }\n'

    for _, case in ipairs({
        { "core_size = 0", "core_size", size(0) },
        { "core_size = 0", "max_size", size(1) },
        { 'core_size = "4"', "core_size", size(4) },
        { "core_size = 8 / 2", "max_size", size(4) },
        { 'core_size = " 2 * CPUs "', "core_size", size(2, true) },
        { 'core_size = "cpus*3"', "core_size", size(3, true) },
        { "corePoolSize = 3", "core_size", size(3) },
        { 'maximumPoolSize = "Unbounded"', "max_size", size(32767) },
        { "MAX_SIZE = 2", "max_size", size(2) },
        { "keep_alive = 0", "keep_alive", 0 },
        { 'keepAlive = "250ms"', "keep_alive", 250000000 },
        { 'keepAliveTime = "1.5 s"', "keep_alive", 1500000000 },
        { 'keep_alive = "2 Minutes"', "keep_alive", 120 * SECOND },
        { 'keep_alive = "1.1h"', "keep_alive", 3960 * SECOND },
        { 'keep_alive = "106751 days"', "keep_alive", 106751 * 86400 * SECOND },
        { 'keep_alive = "9007199254740993ns"', "keep_alive", 9007199254740993 },
        { 'spin = "20µs"', "spin", 20000 },
        { "spin = 0", "spin", 0 },
        { 'spin = "Auto"', "spin", "auto" },
        { 'policy = "Caller-Runs"', "policy", "caller_runs" },
        { 'handler = "DiscardOldestPolicy"', "policy", "discard_oldest" },
        { 'handler = "ThreadPoolExecutor.DiscardPolicy"', "policy", "discard" },
        { 'workQueue = "LinkedBlockingQueue"', "queue", "bounded" },
        { 'queue_type = "PriorityBlockingQueue"', "queue", "priority" },
        { 'queue = "DelayedWorkQueue"', "queue", "delay" },
        { 'growth = "threadsFirst"', "growth", "threads_first" },
        { "allowCoreThreadTimeOut = true", "core_timeout", true },
        { 'prestart = "TRUE"', "prestart", true },
        { 'stack_size = "256KiB"', "stack_size", 262144 },
        { 'stack_size = "1.5 MB"', "stack_size", 1572864 },
        { "stack_size = 65536", "stack_size", 65536 },
        { [[thread_name = 'a "b" */ é']], "thread_name", 'a "b" */ é' },
        { 'name = "Jobs"', "thread_name", "Jobs" },
        { 'include = "app.h"', "includes", { '"app.h"' } },
        {
            [[include = { "<z.h>", '"a b.h"', "#include <z.h>" }]],
            "includes",
            { "<z.h>", '"a b.h"' },
        },
        { 'on_failure = "log_it"', "hooks", { on_failure = "log_it" } },
        { "policy = nil", "policy", "abort" },
        { "core_size = capacity * 2", "core_size", size(16) },
    }) do
        it(("%s gives its %s"):format(case[1], case[2]), function()
            assert.same(case[3], front.pool(ROOMY .. case[1])[case[2]])
        end)
    end

    it("that is a float is stored as an integer", function()
        local pool = front.pool('capacity = 2 ^ 30 core_size = 4.0 spin = "0.5ms"')
        assert.equal(
            "1073741824 4 500000",
            pool.capacity .. " " .. pool.core_size.count .. " " .. pool.spin
        )
    end)

    for _, case in ipairs({
        { "core_size = -1", "from 0 to 32767" },
        { "core_size = 2.5", "whole number" },
        { "core_size = 32768", "from 0 to 32767" },
        { 'core_size = "0*cpus"', '"2*cpus"' },
        { 'core_size = "unbounded"', '"cpus"' },
        { "max_size = 0", "from 1 to 32767" },
        { "capacity = 0", 'queue = "handoff"' },
        { "capacity = 2 ^ 30 + 1", "1 to 2^30" },
        { "capacity = 0 / 0", "1 to 2^30" },
        { 'capacity = "1,024"', "no separators" },
        { 'capacity = "1.000"', "no separators" },
        { "keep_alive = 30", 'write "30s"' },
        { 'keep_alive = "30"', "needs a unit" },
        { 'keep_alive = "-1s"', "duration" },
        { 'keep_alive = "1,5 s"', '"1.5 s"' },
        { 'keep_alive = "0.1ns"', "from 1 ns" },
        { 'keep_alive = "106752 days"', "292 years" },
        { "spin = true", '"auto"' },
        { 'stack_size = "8 furlongs"', '"256KiB"' },
        { "stack_size = 0", "from 1 byte" },
        { 'policy = "caler_runs"', 'did you mean "caller_runs"?' },
        { 'preset = "fxied"', 'did you mean "fixed"?' },
        { "prestart = 1", "true or false" },
        { 'thread_name = ""', "1 to 255 bytes" },
        { 'thread_name = "a\\0b"', "no NUL" },
        { 'thread_name = "caf\233"', "save the spec as UTF-8" },
        { 'before_task = "f()"', "a C name" },
        { 'include = "a.h\\n#define x"', "must be a header" },
        { [[include = 'a.h" int x; "']], "must be a header" },
        { 'include = "<a.h> int x; <b>"', "must be a header" },
        { 'include = "a*/b.h"', "must be a header" },
        { 'include = "a??/"', "must be a header" },
        { 'include = { "a.h", other = "b.h" }', "or a list" },
        { "capacty = 8", "did you mean capacity?" },
        { "threads = 8", "did you mean core_size?" },
        { "helper = 8", "declare it `local`" },
        { 'task = "void f(void)"', "no equals sign" },
        { 'workQueue = "handoff"', "already set on line 1" },
        { "policy = block", 'write policy = "block"' },
        { "policy = caller-runs", 'write policy = "caller-runs"' },
        { "core_size = 2*cpus", 'write core_size = "2*cpus"' },
        { "include = app.h", 'write include = "app.h"' },
        { "prestart = True", "write prestart = true" },
        { "max_size = core_size * 2", "core_size is not defined" },
        { "core_size = cpus + 1", "counted when the pool is created" },
        { 'policy "block"', "write policy = VALUE" },
    }) do
        it(case[1] .. " is refused, with the fix", function()
            front.refuses('queue = "priority"\n' .. case[1], 2, case[2])
        end)
    end
end)

describe("a preset", function()
    for _, case in ipairs({
        { 'preset = "fixed"', size(1, true), size(1, true), "unbounded" },
        { 'preset = "newFixedThreadPool" core_size = 3 capacity = 9', size(3), size(3), "bounded" },
        {
            'preset = "fixed" core_size = 3 max_size = 3 queue = "priority"',
            size(3),
            size(3),
            "priority",
        },
        { 'preset = "single"', size(1), size(1), "unbounded" },
        { 'preset = "single" core_size = 1 capacity = 9', size(1), size(1), "bounded" },
        { 'preset = "cached"', size(0), size(32767), "handoff" },
        { 'preset = "cached" max_size = 9', size(0), size(9), "handoff" },
        { 'preset = "scheduled"', size(1), size(1), "delay" },
        { 'preset = "scheduled" core_size = 0', size(0), size(1), "delay" },
        { 'preset = "Work-Stealing"', size(1, true), size(1, true), "stealing" },
    }) do
        it("fills in " .. case[1], function()
            local pool = front.pool(case[1])
            assert.same({ table.unpack(case, 2) }, { pool.core_size, pool.max_size, pool.queue })
            assert.equal(pool.preset == "work_stealing", pool.core_timeout)
        end)
    end

    for _, case in ipairs({
        { "fixed", "max_size = 9" },
        { "fixed", "core_size = 0" },
        { "single", "core_size = 2" },
        { "single", "max_size = 2" },
        { "single", "resizable = true" },
        { "single", 'capacity = 9 policy = "caller_runs"' },
        { "cached", 'queue = "unbounded"' },
        { "scheduled", 'queue = "priority"' },
        { "scheduled", "max_size = 2" },
        { "work_stealing", 'queue = "unbounded"' },
        { "work_stealing", "max_size = 2" },
        { "work_stealing", "core_size = 0" },
    }) do
        it(("%s refuses %s"):format(case[1], case[2]), function()
            local preset = ('preset "%s"'):format(case[1])
            front.refuses(("preset = %q\n%s"):format(case[1], case[2]), 2, preset)
        end)
    end
end)
