-- What describes the keys to people and to editors must agree with the generator.

local Folder = require("folder")
local explain = require("emit.explain")
local front = require("front")
local keys = require("spec.keys")
local manual = require("manual")

describe("the editor's definitions", function()
    local types = {}
    for type, key in Folder.checkout:read("gen/spec.d.lua"):gmatch("@type ([^\n]*)\n(%S+) = nil") do
        types[key] = type
    end

    it("have each key, and no other", function()
        local expected = {}
        for _, key in ipairs(keys.ALL) do
            expected[key.name] = types[key.name] or "missing"
        end
        assert.same(expected, types)
    end)

    it("offer only words that the key takes", function()
        for key, type in pairs(types) do
            for word in type:gmatch('"(.-)"') do
                assert.is_truthy(keys.find(key).read(word), key .. " = " .. word)
            end
        end
    end)
end)

describe("the reference page", function()
    local page = Folder.checkout:read("docs/spec.md")

    it("has each key", function()
        for _, key in ipairs(keys.ALL) do
            assert.matches("\n| [^|]*`" .. key.name .. "`", page)
        end
    end)

    it("shows the diagram that --explain prints", function()
        local pool = front.pool(manual.sample("docs/spec.md", "images.lua"), "images.lua")
        front.contains(page, assert(explain.pool(pool):match("\n(  task\n.-\n)\n")))
    end)
end)

describe("the shipped specs", function()
    it("cover each preset, and draw no warning", function()
        local presets = {}
        for _, path in ipairs(Folder.checkout:lines("ls specs/*.lua")) do
            presets[front.pool(Folder.checkout:read(path), path).preset or "none"] = true
        end
        for _, preset in ipairs({
            "none",
            "fixed",
            "single",
            "cached",
            "scheduled",
            "work_stealing",
        }) do
            assert.is_true(presets[preset], preset)
        end
    end)
end)
