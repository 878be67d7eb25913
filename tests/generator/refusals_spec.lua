-- A refusal's work is counted in Lua's steps, which other load on the machine does not change.

local Report = require("spec.report")
local front = require("front")
local load = require("spec.load")
local validate = require("spec.validate")

-- About a second.
local MOST_MILLIONS_OF_STEPS = 100

local function refuse(text, overrides)
    local report, millions = Report.new("p.lua"), 0
    local thread = coroutine.create(function()
        return validate.spec(load.text("p.lua", text, overrides or {}, report), {}, report)
    end)
    debug.sethook(thread, function()
        millions = millions + 1
        assert(millions <= MOST_MILLIONS_OF_STEPS, "the refusal takes too many steps")
    end, "", 1000000)
    assert.same({ true }, { coroutine.resume(thread) })
    return report:text()
end

describe("a refusal is quick", function()
    for _, case in ipairs({
        { 60, [["void f(int " .. ("*"):rep(16000) .. ")"]], "too many *" },
        { 1024, [["void f(int " .. ("*"):rep(1000) .. ")"]], "too many *" },
        { 60, [[("A "):rep(8000) .. "f(int)"]], "could each be" },
        { 60, [["int " .. ("API(1) "):rep(2200) .. "f(int,)"]], "expected a type" },
        { 60, [["void f(" .. (","):rep(16000) .. ")"]], "at most 64" },
        { 1024, [["int f(int)", { fails = ("1+"):rep(500) }]], "incomplete" },
    }) do
        local count, arguments, cause = table.unpack(case)
        it(("for %d tasks of %s"):format(count, arguments), function()
            local text = ("capacity = 8 for i = 1, %d do task(%s) end"):format(count, arguments)
            front.contains(refuse(text), cause)
        end)
    end

    it("for 20,000 unknown keys after -D", function()
        local overrides = {}
        for i = 1, 20000 do
            overrides[i] = { key = "capacity" .. i, value = "1" }
        end
        front.contains(refuse("capacity = 8", overrides), "did you mean capacity?")
    end)
end)

describe("a spec with many mistakes", function()
    local function messages(count)
        return refuse("capacity = 8\n" .. ('task "void f"\n'):rep(count))
    end

    it("is told of twenty", function()
        assert.matches("^p.lua:2: .*\np.lua:21: [^\n]*\n$", messages(20))
    end)

    it("is told that checking stopped, if there are more", function()
        local stopped = "p.lua: error: checking stopped after 20 errors; correct these first\n"
        assert.equal(messages(20) .. stopped, messages(21))
    end)
end)
