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

local function has_heading(page, anchor)
    for heading in ("\n" .. Folder.checkout:read(page)):gmatch("\n#+ ([^\n]+)") do
        if heading:lower():gsub("[^%w _-]", ""):gsub(" ", "-") == anchor then
            return true
        end
    end
    return false
end

-- The links in a page's text that lead to no file of the checkout, or to no heading in it.
function manual.broken_links(page, text)
    local broken = {}
    for link in text:gsub("```.-```", ""):gmatch("%]%(([^():]+)%)") do
        local file, anchor = link:match("^([^#]*)#?(.*)$")
        local path = file == "" and page or page:gsub("[^/]*$", "") .. file
        local target = io.open(path)
        if not (target and target:close()) or (anchor ~= "" and not has_heading(path, anchor)) then
            broken[#broken + 1] = link
        end
    end
    return broken
end

return manual
