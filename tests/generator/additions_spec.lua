local explain = require("emit.explain")
local front = require("front")

local ALL = [[
    groups = true lanes = true configurable = true metrics = true checks = true
    clock = "manual" trace = 500 allocate = "take" deallocate = "give"
]]

describe("the additions", function()
    local function additions(text)
        local pool, found = front.pool("capacity = 8 " .. text), {}
        for key in ALL:gmatch("(%w+) =") do
            found[key] = pool[key]
        end
        return found
    end

    it("are off unless asked for", function()
        local off =
            { groups = false, lanes = false, configurable = false, metrics = false, checks = false }
        assert.same(off, additions(""))
        assert.same(off, additions("trace = false lanes = false"))
    end)

    it("reach the pool", function()
        local expected = {}
        load(ALL, "all", "t", expected)()
        assert.same(expected, additions(ALL))
        assert.equal("monotonic", additions('clock = "Monotonic"').clock)
        assert.equal(16777216, additions("trace = 2^24").trace)
    end)

    it("leave a local of the same name alone", function()
        front.pool("capacity = 8\n" .. ALL:gsub("%s*(%w+ =)", "\nlocal %1"))
    end)

    for _, case in ipairs({
        { 'queue = "priority"', "lanes = true", 'use queue = "bounded" or "unbounded"' },
        { 'preset = "cached"', "lanes = true", 'a "handoff" queue' },
        { 'preset = "scheduled"', "lanes = true", 'a "delay" queue' },
        { 'preset = "work_stealing"', "lanes = true", 'a "stealing" queue' },
        { "capacity = 8 lanes = true", 'policy = "caller_runs"', 'use "block", "abort" or' },
        { 'preset = "fixed" lanes = true', 'policy = "discard_oldest"', "does not suit lanes" },
        { "capacity = 8", 'allocate = "take"', 'add deallocate = "' },
        { "capacity = 8", 'deallocate = "give"', 'add allocate = "' },
        { 'capacity = 8 allocate = "take"', "deallocate = 1", "a C name" },
        { 'capacity = 8 allocate = "take"', 'deallocate = "take"', "another type" },
        { 'capacity = 8 allocate = "take"', 'deallocate = "free"', "wrap it" },
        { 'capacity = 8 deallocate = "give"', 'allocate = "malloc"', "wrap it" },
        { "capacity = 8", "trace = true", "such as 10000" },
        { "capacity = 8", "trace = 0", "from 1 to 2^24" },
        { "capacity = 8", "trace = 2^24 + 1", "from 1 to 2^24" },
        { "capacity = 8", "clock = manual", 'write clock = "manual"' },
        { "capacity = 8", 'clock = "fake"', '"monotonic" or "manual"' },
        { "capacity = 8", "range = true", "goes in braces after its task" },
    }) do
        it("are refused, with the fix: " .. case[1] .. " " .. case[2], function()
            front.refuses(case[1] .. "\n" .. case[2], 2, case[3])
        end)
    end

    for _, case in ipairs({
        { 'preset = "fixed"', 'policy = "block"', "lanes = true" },
        { 'preset = "single"', 'on_saturated = "f"', "lanes = true" },
        { 'queue = "unbounded" core_size = 2', "max_size = 8", "configurable = true" },
        { "capacity = 8", 'keep_alive = "1s"', "configurable = true" },
        { "capacity = 8", 'growth = "threads_first"', "configurable = true" },
        { 'preset = "cached"', "prestart = true", "configurable = true" },
        { 'preset = "cached"', "core_timeout = true", "configurable = true" },
    }) do
        it("give a setting its effect: " .. table.concat(case, " "), function()
            front.warns(case[1] .. "\n" .. case[2], 2, "has no effect")
            front.pool(table.concat(case, "\n"))
        end)
    end

    it("keep the warnings that no option can make untrue", function()
        front.warns('preset = "fixed" configurable = true\nkeep_alive = "1s"', 2, "no effect")
        front.warns('preset = "fixed" configurable = true\npolicy = "block"', 2, "no effect")
    end)

    for name, setting in pairs({
        p_group_wait = "groups = true",
        p_lane = "lanes = true",
        p_for = 'task "void loop(int, int)" { range = true }',
        p_now = 'clock = "monotonic"',
        p_advance = 'clock = "manual"',
        p_times = "metrics = true",
        p_write_trace = "trace = 1",
    }) do
        it(("reserve %s only with %s"):format(name, setting), function()
            local text = ('capacity = 8\ntask "void %s(void)"\n'):format(name)
            front.pool(text)
            front.refuses(text .. setting, 2, "collides with a generated name")
        end)
    end

    for text, expected in pairs({
        ["capacity = 8"] = { {}, true },
        ["capacity = 8 core_size = 2 max_size = 2"] = { {}, false },
        ['preset = "fixed" core_size = 2 max_size = 2'] = { { max_size = true }, true },
        ['preset = "cached"'] = { { queue = true }, false },
        ['preset = "single"'] = { { core_size = true, max_size = true, resizable = true }, false },
    }) do
        it("know what is locked, and whether max follows core, in " .. text, function()
            local pool = front.pool(text)
            assert.same(expected, { pool.locked, pool.max_follows_core })
        end)
    end

    it("are explained only if asked for", function()
        local loop = 'task "void scale(int, int)" { range = true }'
        local page = explain.pool(front.pool('preset = "fixed" policy = "block"' .. ALL .. loop))
        local plain = explain.pool(front.pool('preset = "fixed"'))
        for _, part in ipairs({
            "groups =",
            "Groups The tasks of a p_group",
            "At a lane's own capacity, the caller waits for room.",
            "How long a caller waits for room.",
            "p_for splits scale",
            "p_create can change core_size, keep_alive, stack_size, thread_name. max_size follows",
            "Memory It comes from take",
            "only in p_advance",
            "p_get_metrics",
            "latest 500 runs",
            "Checks",
        }) do
            front.contains(page:gsub("%s+", " "), part)
            assert.is_nil(plain:gsub("%s+", " "):find(part, 1, true))
        end
    end)
end)

describe("a task with a range", function()
    local function spec(prototype, options, pool)
        local text = '%s include = "app.h"\ntask "%s" { %s }'
        return text:format(pool or "capacity = 8", prototype, options or "range = true")
    end

    local function reducing(text)
        local options = ("range = true, reduce = [=[%s]=]"):format(text)
        return spec("struct span f(int left, int end, int max, int span)", options)
    end

    for _, ends in ipairs({
        "size_t a, const size_t b",
        "unsigned a, int unsigned b",
        "long, signed long int",
        "char a, char b",
        "row_t a, row_t b",
        "enum day a, enum day b",
    }) do
        it("may start with " .. ends, function()
            assert.is_true(front.pool(spec("void f(" .. ends .. ", float *)")).tasks[1].range)
        end)
    end

    for ends, part in pairs({
        ["size_t n"] = "start f's parameters with size_t begin, size_t end",
        ["int a, size_t b"] = "not int and size_t",
        ["char a, signed char b"] = "one type",
        ["long a, long long b"] = "one type",
        ["char *a, char *b"] = "a is a pointer",
        ["int a, int b[]"] = "b is a pointer",
        ["long double a, long double b"] = "floating-point",
        ["_Bool a, _Bool b"] = "a bool",
        ["struct at a, struct at b"] = "a struct",
        ["__int128 a, __int128 b"] = "wider than 64 bits",
    }) do
        it("may not start with " .. ends, function()
            front.refuses(spec("void f(" .. ends .. ")"), 2, part)
        end)
    end

    it("needs a pool that can run loops", function()
        for _, pool in ipairs({ 'preset = "fixed"', 'queue = "priority"', 'queue = "stealing"' }) do
            front.pool(spec("void f(int, int)", nil, pool))
        end
        for preset, part in pairs({ cached = "handoff", scheduled = "delay", single = "fixed" }) do
            local pool = ("preset = %q"):format(preset)
            front.refuses(spec("void f(int, int)", nil, pool), 2, part)
            front.pool(spec("void f(int, int)", "range = false", pool))
        end
    end)

    for _, text in ipairs({
        "left",
        "left <= right ? right : left",
        "max(left, right)",
        "(unsigned long)left + right * 1e-3 + sizeof left",
        "(struct span){ left.end + right.end, 0 }",
        "(struct span){ .max = max(left.max, right.max), .at[1].x = left.a == right.a, }",
        "(pair){ .ends = { [0] = left.ends[0], [1] = right.ends[1] } }",
    }) do
        it("may reduce by " .. text, function()
            assert.equal(text, front.pool(reducing(text .. "; // why")).tasks[1].reduce)
        end)
    end

    for text, part in pairs({
        ["+"] = "incomplete",
        ["left +"] = "incomplete",
        ["fmax"] = "must combine `left` and `right`",
        ["a + b"] = "must combine `left` and `right`",
        ["left + right * max"] = "cannot see the parameter max",
        ["left, right"] = "two expressions",
        ["left right"] = "put an operator between",
        ["left; right"] = "no place",
        ["left += right"] = "write only the value",
        ["left <<= right"] = "write only the value",
        ["return left + right;"] = "write only the value",
        ["({ left + right; })"] = "no place",
        ["{ left.a, right.a }"] = "the type before them",
        ["(pair){ left.a = right.a }"] = "write only the value",
        ["(pair){ left.a; }"] = "no place",
        ["left } right"] = "no partner",
    }) do
        it("may not reduce by " .. text, function()
            front.refuses(reducing(text), 2, part)
        end)
    end

    it("alone can reduce, and only a result", function()
        front.refuses(spec("int f(int, int)", 'reduce = "left + right"'), 2, "add range = true")
        front.refuses(spec("int f(int, int)", 'range = 1, reduce = "left"'), 2, "true or false")
        front.refuses(spec("void f(int, int)", 'range = true, reduce = "left"'), 2, "returns void")
    end)
end)
