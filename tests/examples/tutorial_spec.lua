-- Follows docs/tutorial.md from an empty folder. A block with a title is saved under that name, a
-- `sh` block is run, and the `text` block after it is what that must print.

local Folder = require("folder")
local manual = require("manual")

-- A warning would be printed, and so fail its step.
local TOOLS = [[
poolgen() { generate "$@"; }
cc() { command cc -Wall -Wextra -fsanitize=address "$@"; }
]]

describe("the tutorial", function()
    it("prints what it says at each step", function()
        local folder = Folder.new()
        finally(function()
            folder:remove()
        end)
        local blocks, steps = manual.blocks("docs/tutorial.md"), 0
        for i, block in ipairs(blocks) do
            if block.title then
                folder:write(block.title, block.text)
            elseif block.kind == "sh" then
                assert.equal(blocks[i + 1].text, folder:run(TOOLS .. block.text))
                steps = steps + 1
            end
        end
        assert.equal(3, steps)
    end)
end)
