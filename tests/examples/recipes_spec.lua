-- Runs the code of docs/recipes.md. Each program in recipes/ includes the block of the same name,
-- and supplies what that leaves to its reader. AddressSanitizer judges who frees what.

local Folder = require("folder")
local manual = require("manual")

local PAGE = "docs/recipes.md"
local COMPILERS = { c = "cc", cpp = "c++ -std=c++11 -Wall -Wextra -Werror" }
local RECIPES = {
    ["fan_out.c"] = { "web.lua" },
    ["connection.c"] = { "chat.lua" },
    ["cap.c"] = { "site.lua" },
    ["pipeline.c"] = { "parsers.lua", "writers.lua" },
    ["event_loop.c"] = { "disk.lua" },
    ["scratch.c"] = { "table.lua" },
    ["tiles.c"] = { "matrix.lua" },
    ["wrapper.c"] = { "shim.lua", "work.h" },
    ["raii.cpp"] = { "numbers.lua" },
}

describe("the recipe", function()
    local folder
    before_each(function()
        folder = Folder.new()
    end)
    after_each(function()
        folder:remove()
    end)

    -- Returns the program.
    local function prepare(block)
        folder:write("recipe.h", block.text)
        for _, name in ipairs(RECIPES[block.title]) do
            folder:write(name, manual.sample(PAGE, name))
        end
        folder:run("generate --strict *.lua")
        return '"$CHECKOUT/tests/examples/recipes/' .. block.title .. '"'
    end

    for _, block in ipairs(manual.blocks(PAGE)) do
        local compiler = COMPILERS[(block.title or ""):match("%.(%a+)$")]
        if compiler then
            it(block.title .. " works", function()
                local program = prepare(block)
                folder:run("cc -fsanitize=address -c *.c")
                folder:run(compiler .. " -fsanitize=address -pthread -I. *.o " .. program)
                folder:run("./a.out")
            end)

            it(block.title .. " has a program that is #tidy", function()
                folder:run("clang-tidy --quiet " .. prepare(block) .. " -- -isystem .")
            end)
        end
    end
end)
