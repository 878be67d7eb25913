-- Leaves out the static functions and variables that nothing reaches, so that a template needs no
-- option around a helper that only some pools call.

local prune = {}

---A definition or declaration, with the comment above it.
---@class Static
---@field name string
---@field first integer its first line
---@field last integer
---@field is_kept? boolean

---@param line string
---@return boolean
local function begins_item(line)
    return (line:find("^static ") or line:find("^[%w_]+__[%u_]+ static ")) ~= nil
end

---@param lines string[]
---@param index integer of an item's first line of code
---@return integer
local function end_of_item(lines, index)
    while not lines[index]:find("[{;]") do
        index = index + 1
    end
    if not lines[index]:find("{$") then
        return index
    end
    repeat
        index = index + 1
    until lines[index]:find("^}")
    return index
end

---@param lines string[]
---@param index integer likewise
---@return integer
local function start_of_comment(lines, index)
    local above = index - 1
    while lines[above]:find("^#line") or lines[above]:find("^//>") do
        above = above - 1
    end
    if not lines[above]:find("^ ?/?%*.*/$") then
        return index
    end
    while not lines[above]:find("^/%*") do
        above = above - 1
    end
    return above
end

---@param lines string[]
---@return Static[]
local function items_in(lines)
    local items, index = {}, 1
    while lines[index] do
        if begins_item(lines[index]) then
            local head = (lines[index] .. " " .. lines[index + 1]):gsub("_Atomic%b()", "")
            local name = head:match("([%w_]+) ?[(%[=;]")
            local last = end_of_item(lines, index)
            table.insert(
                items,
                { name = name, first = start_of_comment(lines, index), last = last }
            )
            index = last
        end
        index = index + 1
    end
    return items
end

---Marks the items that the rest of the text names, and those that they name in turn.
---@param lines string[]
---@param items Static[]
local function mark_reached(lines, items)
    local unreached, pending, roots, next_line = {}, {}, {}, 1
    for _, item in ipairs(items) do
        unreached[item.name] = unreached[item.name] or {}
        table.insert(unreached[item.name], item)
        table.move(lines, next_line, item.first - 1, #roots + 1, roots)
        next_line = item.last + 1
    end
    pending[1] = table.concat(table.move(lines, next_line, #lines, #roots + 1, roots), "\n")
    while #pending > 0 do
        local code = table.remove(pending):gsub('"[^"\n]*"', ""):gsub("/%*.-%*/", "")
        for name in code:gmatch("[%a_][%w_]*") do
            for _, item in ipairs(unreached[name] or {}) do
                item.is_kept = true
                table.insert(pending, table.concat(lines, "\n", item.first, item.last))
            end
            unreached[name] = nil
        end
    end
end

---@param source string
---@param keeps_numbers? boolean a line that is left out stays, as a blank one
---@return string
function prune.unreached(source, keeps_numbers)
    local lines = {}
    for line in source:gmatch("([^\n]*)\n") do
        lines[#lines + 1] = line
    end
    local items = items_in(lines)
    mark_reached(lines, items)
    local is_dropped = {}
    for _, item in ipairs(items) do
        for index = item.first, item.is_kept and 0 or item.last do
            is_dropped[index] = not lines[index]:find("^#line")
        end
    end
    local kept = {}
    for index, line in ipairs(lines) do
        if keeps_numbers then
            kept[index] = is_dropped[index] and "" or line
        elseif not is_dropped[index] and (line ~= "" or kept[#kept] ~= "") then
            kept[#kept + 1] = line
        end
    end
    return table.concat(kept, "\n") .. "\n"
end

return prune
