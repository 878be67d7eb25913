-- The output keeps to 100 columns, and breaking its lines leaves the code as it was.

local Folder = require("folder")

local LONG_NAME = "thumbnail_render_workers"
local SPECS = "all_options composed stealing_composed timers_blocking handoff_grouped"

describe("the layout", function()
    local folder = Folder.new()
    folder:run('cp "$CHECKOUT"/tests/output/specs/* .')
    teardown(function()
        folder:remove()
    end)

    local function assert_fits(name)
        assert.same({}, folder:lines(("awk 'length > 100' %s.[ch]"):format(name)))
    end

    -- With no comment, line break or blank.
    local function code_of(name)
        local text = folder:read(name .. ".h") .. folder:read(name .. ".c")
        return (text:gsub("\\\n", ""):gsub("/%*.-%*/", ""):gsub("%s", ""))
    end

    for spec in SPECS:gmatch("%S+") do
        it("of " .. spec .. " fits with a long name, and has the same code", function()
            folder:run(("generate -D name=%s -D thread_name=t %s.lua"):format(LONG_NAME, spec))
            folder:run(("generate -D name=zq -D thread_name=t %s.lua"):format(spec))
            assert_fits("zq")
            assert_fits(LONG_NAME)
            folder:run("gcc -std=c11 $WARNINGS -fsyntax-only " .. LONG_NAME .. ".c")
            local renamed = code_of(LONG_NAME):gsub(LONG_NAME, "zq"):gsub(LONG_NAME:upper(), "ZQ")
            assert.is_true(renamed == code_of("zq"))
        end)
    end

    it("breaks a long `fails` or `reduce`, but never inside a literal", function()
        local literal = [["one, two; (three) && \"four\" || five ? six"]]
        local test = ("strcmp(result, %s) == 0 || *result == ',' || "):format(literal):rep(4)
        folder:write(
            "wordy.lua",
            ([[
            preset = "fixed" include = "<string.h>"
            task "const char *answer(void)" { fails = %q }
            task "int total(int begin, int end)" { range = true, reduce = %q }
            ]]):format(
                test .. "*result == '\"'",
                ("left * 0 + "):rep(30) .. "left + right"
            )
        )
        folder:run("generate wordy.lua; gcc -std=c11 $WARNINGS -fsyntax-only wordy.c")
        assert_fits("wordy")
        local _, literals = folder:read("wordy.c"):gsub(literal:gsub("%p", "%%%0"), "")
        assert.equal(4, literals)
    end)
end)
