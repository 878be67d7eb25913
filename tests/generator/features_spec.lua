local explain = require("emit.explain")
local front = require("front")

local ALL = [[
    groups = true lanes = true configurable = true metrics = true checks = true
    clock = "manual" trace = 500 allocate = "take" deallocate = "give"
]]

describe("the optional features", function()
    local function features(text)
        local pool, found = front.pool("capacity = 8 " .. text), {}
        for key in ALL:gmatch("(%w+) =") do
            found[key] = pool[key]
        end
        return found
    end

    it("are off unless asked for", function()
        local off =
            { groups = false, lanes = false, configurable = false, metrics = false, checks = false }
        assert.same(off, features(""))
        assert.same(off, features("trace = false lanes = false"))
    end)

    it("reach the pool", function()
        local expected = {}
        load(ALL, "all", "t", expected)()
        assert.same(expected, features(ALL))
        assert.equal("monotonic", features('clock = "Monotonic"').clock)
        assert.equal(16777216, features("trace = 2^24").trace)
    end)

    it("are hidden by a local of the same name, which draws a warning", function()
        for setting in ALL:gmatch("%w+ = %S+") do
            front.warns("capacity = 8\nlocal " .. setting, 2, "hides the setting")
        end
    end)

    for _, case in ipairs({
        { "capacity = 8 lanes = true", 'policy = "caller_runs"', 'use "block", "abort" or' },
        { "capacity = 8 completions = true", 'on_done = "f"', "both receive each post" },
        { "capacity = 8 dependencies = true", 'policy = "caller_runs"', "does not suit dep" },
        { "capacity = 8 dependencies = true", 'policy = "discard_oldest"', "does not suit dep" },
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
