local Folder = require("folder")
local front = require("front")

describe("a spec as an editor saves it", function()
    local clean = Folder.checkout:read("specs/thumbs.lua") .. "task [[\nvoid f(int a,\nint b)]]\n"

    for _, case in ipairs({
        { "a byte-order mark", "\239\187\191" .. clean },
        { "CRLF", (clean:gsub("\n", "\r\n")) },
        { "CR", (clean:gsub("\n", "\r")) },
        { "tabs and trailing blanks", (clean:gsub(" = ", "\t=\t"):gsub("\n", " \t\n")) },
        { "no last line end", clean:sub(1, -2) },
        { "a Latin-1 comment", "-- caf\233\n" .. clean },
        { "a #! line", "#!/usr/bin/env poolgen\n" .. clean },
    }) do
        it("gives the same pool with " .. case[1], function()
            assert.same(front.pool(clean), front.pool(case[2]))
        end)
    end

    it("has its lines counted alike with any line end", function()
        for _, ending in ipairs({ "\n", "\r\n", "\r" }) do
            front.refuses(
                ("\239\187\191-- a\n\ncapacity = 1,024\n"):gsub("\n", ending),
                3,
                "capacity"
            )
        end
    end)

    it("is told of what a terminal or a failed export left in it", function()
        front.refuses("\27[32m" .. clean, 1, "colour codes")
        front.refuses("capacity = 8\r\n\r\ncore_size = 2\0", 3, "NUL byte")
        front.refuses("", 1, "the spec is empty")
    end)

    it("is told to be UTF-8 if it is UTF-16", function()
        front.refuses("\255\254" .. clean:gsub(".", "%0\0"), 1, "save the spec as UTF-8")
    end)
end)

describe("a habit from another language", function()
    for _, case in ipairs({
        { "keep_alive = 30s", '"30s"' },
        { "keep_alive = 30 seconds", '"30s"' },
        { "core_size: 4", "equals sign" },
        { "core-size = 4", "_ in place of -" },
        { "core_size = 4,", "no comma" },
        { "core_size =", "give the setting a value" },
        { "# four workers", "starts with --" },
        { "core_size = 4 # four workers", "starts with --" },
        { "core_size = 4 // four", "starts with --" },
        { "core_size = 4 // the four workers", "starts with --" },
        { "/* four workers */", "starts with --" },
        { "policy = “block”", "curly quotes" },
        { "core_size\194\160= 4", "no-break space" },
        { 'task "void f(void)" größe', "plain ASCII" },
        { "\27[1mcore_size = 4", "colour codes; use only plain ASCII" },
        { "core_size = 1,024", "separator" },
        { "core_size = 2.000", "separator" },
        { "stack_size = 65 536", "separator" },
        { "stack_size = 65_536", "separator" },
        { 'include = "a.h", "b.h"', '{ "a.h", "b.h" }' },
        { 'include = ["a.h"]', "braces" },
        { "#include <stdio.h>", 'include = "<stdio.h>"' },
        { 'include = "a.h" include = "b.h"', "one list" },
        { "maximumPoolSize = Integer.MAX_VALUE", '"unbounded"' },
        { "spin = 100", '"100us"' },
        { 'task "void f(void)" drop = "g"', "in braces after its task" },
        { 'task "int f(void)" { drop = "g" fails = "result" }', "comma" },
        { "task void f(void)", "in quotes" },
        { 'task "void f(int a,', "[[ ]]" },
    }) do
        it("is named at its line: " .. case[1], function()
            front.refuses("capacity = 8\n" .. case[1] .. "\n\n-- next\nprestart = true", 2, case[2])
        end)
    end

    it("is named: a table of settings", function()
        front.refuses("return { capacity = 8 }", 1, "KEY = VALUE")
    end)

    it("is named: a local that hides a setting", function()
        front.warns("capacity = 8\nlocal core_size = 4", 2, "hides the setting")
        front.warns(
            "capacity = 8\nlocal core_size = 4\ncore_size = core_size",
            2,
            "hides the setting"
        )
        front.pool('capacity = 8\nlocal name = "f"\ntask("void " .. name .. "(void)")')
    end)
end)

describe("a message", function()
    it("stays on one short line whatever it quotes", function()
        front.refuses('capacity = "\\27[2J\\n" .. ("x"):rep(1e5)', 1, '"\\027[2J\\010xxx')
        assert.is_true(#select(2, front.read('error(("x"):rep(1e5))')) < 1000)
    end)
end)
