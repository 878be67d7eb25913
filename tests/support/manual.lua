-- The code blocks of the manual, so that tests run the very text that people copy.

local Folder = require("folder")

local manual = {}

-- Each block has its `kind` (what follows the opening fence), `text`, first `line`, and a `title`
-- if it opens with a one-word comment.
function manual.blocks(page)
    local blocks, open, number = {}, nil, 0
    for line in Folder.checkout:read(page):gmatch("([^\n]*)\n") do
        number = number + 1
        local fence = line:match("^%s*```(.*)")
        if open and fence then
            open.title = open.text:match("^%-%- (%S+)\n")
                or open.text:match("^# (%S+)\n")
                or open.text:match("^/%* (%S+) %*/\n")
            open = nil
        elseif open then
            open.text = open.text .. line .. "\n"
        elseif fence then
            open = { kind = fence, text = "", line = number + 1 }
            blocks[#blocks + 1] = open
        end
    end
    assert(not open, page .. ": a code block is never closed")
    return blocks
end

function manual.sample(page, title)
    for _, block in ipairs(manual.blocks(page)) do
        if block.title == title then
            return block.text
        end
    end
    error(("%s has no block titled %s"):format(page, title))
end

return manual
