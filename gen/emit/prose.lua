-- Lays out the words of an explanation.

local prose = {}

local WIDTH = 80

---@param lead string starts the first line; the others are indented as far
---@param pieces string[] never split
---@param separator string ends every piece but the last
---@return string
function prose.wrap(lead, pieces, separator)
    local lines, line = {}, lead
    for i, piece in ipairs(pieces) do
        local text = " " .. piece .. (i < #pieces and separator or "")
        if #line + #text > WIDTH and #line > #lead then
            table.insert(lines, line)
            line = (" "):rep(#lead)
        end
        line = line .. text
    end
    table.insert(lines, line)
    return table.concat(lines, "\n")
end

---@param label string
---@param text string
---@return string
function prose.paragraph(label, text)
    local words = {}
    for word in text:gmatch("%S+") do
        table.insert(words, word)
    end
    return prose.wrap(("%-10s"):format(label), words, "")
end

---@param tasks Task[]
---@return string[]
function prose.task_names(tasks)
    local listed = {}
    for i = 1, math.min(#tasks, 8) do
        listed[i] = tasks[i].name
    end
    local others = #tasks - #listed
    listed[#listed + 1] = others > 0 and ("and %d more"):format(others) or nil
    return listed
end

return prose
