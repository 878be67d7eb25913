local front = require("front")

local function tasks(count)
    return ('capacity = 8\nfor i = 1, %d do task(("void t%%d(void)"):format(i)) end'):format(count)
end

describe("a spec's Lua", function()
    it("has locals, functions, loops and the safe part of the library", function()
        local pool = front.pool([[
            local function declare(verb, type)
                task(string.format("void %s(%s)", verb:gsub("%-", "_"):lower(), type))
            end
            local words = {}
            for word in ("a b"):gmatch("%S+") do table.insert(words, word:upper()) end
            thread_name = table.concat(words, "+"):gsub("%u", { A = "x" })
            capacity = math.max(3, #words) * 2
            for verb, type in pairs({ ["Re-Do"] = "int", c = "long", b = "char", a = "bool" }) do
                declare(verb, type)
            end
        ]])
        assert.same({ "x+B", 6 }, { pool.thread_name, pool.capacity })
        for i, name in ipairs({ "re_do", "a", "b", "c" }) do
            assert.equal(name, pool.tasks[i].name)
        end
    end)

    for _, name in ipairs({
        "io",
        "os",
        "require",
        "dofile",
        "load",
        "debug",
        "_G",
        "getmetatable",
        "pcall",
    }) do
        it("cannot reach " .. name, function()
            front.refuses("capacity = 8\nlocal x = " .. name, 2, name .. " is out of reach")
        end)
    end

    it("sees no address and nothing random", function()
        local pool = front.pool('capacity = 8 thread_name = tostring({}) .. ("%s"):format(task)')
        assert.equal("tablefunction", pool.thread_name)
        front.refuses('local x = ("%p"):format("a")', 1, "%p")
        front.refuses("capacity = math.random(8)", 1, "random")
    end)

    it("cannot be compiled code", function()
        front.refuses(string.dump(function() end), 1, "not UTF-8 text")
    end)

    it("cannot change what the generator or the next spec sees", function()
        front.pool("capacity = 8 string.upper = nil math.max = nil table.concat = nil")
        front.refuses("string.upper = 1 error('stop')", 1, "stop")
        assert.equal(2, front.pool('capacity = math.max(1, #string.upper("ab"))').capacity)
        assert.equal(string, getmetatable("").__index)
        assert.is_true(collectgarbage("isrunning"))
    end)

    it("has a failure reported at its line, with the mistakes before it", function()
        local _, messages = front.read("capacity = 0\nlocal function f()\nreturn {} + 1\nend\nf()")
        assert.matches(
            "^p.lua:1: error: capacity[^\n]*\np.lua:3: error: attempt[^\n]*\n$",
            messages
        )
    end)

    for _, case in ipairs({
        { "while true do end", "too long" },
        { 'local a, b = ("x"):rep(4e5), ("x"):rep(4e5) while a <= b do end', "too long" },
        { 'local s = "x" while true do s = s .. s end', "memory" },
        { 'local s = "x" while true do s = s' .. (" .. s"):rep(50) .. " end", "memory" },
        { 'local t = {} while true do t = { t, ("x"):rep(1e5) } end', "memory" },
        { "local function f() return f() + 1 end f()", "memory" },
        { 'local s = ("x"):rep(1e12)', "memory" },
        { 'local s = (""):rep(1e18)', "memory" },
        { 'local s = ("x"):rep(1e5) s = s:gsub(".", s)', "memory" },
        { 'local s = ("x"):rep(1e5) s = s:gsub(".", { x = s })', "memory" },
        { 'local s = ("x"):rep(1e5) s = table.concat({}, s, 1, 1e6)', "memory" },
        { 'local s = ("x"):rep(4e5) s = ("%s%s%s"):format(s, s, s)', "memory" },
        { "local t = {} for i = 40, 0, -1 do t[1 << i] = 1 end table.insert(t, 1, 1)", "memory" },
        { 'local s = ("a"):rep(40) s:find(("a*"):rep(20) .. "b")', "pattern" },
        { 'local s = ("a"):rep(40) s:match(("a?"):rep(40) .. s)', "pattern" },
        { 'local s = ("("):rep(4e5) s:gsub("%b()", "")', "pattern" },
        { 'for _ in ("a"):rep(1e5):gmatch(".-b") do end', "pattern" },
    }) do
        it("is stopped in " .. case[1]:sub(1, 70), function()
            front.refuses("capacity = 8\n" .. case[1], 2, case[2])
        end)
    end
end)

describe("a spec", function()
    it("has up to 1,024 tasks", function()
        assert.equal(1024, #front.pool(tasks(1024)).tasks)
        front.refuses(tasks(1025), 2, "at most 1,024 tasks")
    end)

    it("has up to 1 MiB", function()
        local largest = "capacity = 8" .. (" "):rep(1024 * 1024 - 12)
        assert.equal(8, front.pool(largest).capacity)
        front.refuses(largest .. " ", 1, "at most 1 MiB")
    end)
end)
