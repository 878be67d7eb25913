-- Breaks the lines that a long pool or task name has pushed past the margin.

local layout = {}

local WIDTH = 100
local LAST_RESORT = 1000

---@param lines string[] changed
---@param index integer of a line that is all comment
local function break_comment(lines, index)
    local line = lines[index]
    local indent = line:match("^( *)/%*") or line:match("^( *) %*")
    local head = line:sub(1, WIDTH + 1):match("^( *%S+ .*%S) ")
    if head and line:sub(#head + 1) == " */" then
        head = head:match("^( *%S+ .*%S) ")
    end
    if not head then
        return
    end
    local rest = indent .. " *" .. line:sub(#head + 1)
    local next_words = not line:find("%*/$") and lines[index + 1]:match("^ *%* (%S.*)")
    lines[index] = head
    if next_words then
        lines[index + 1] = rest .. " " .. next_words
    else
        table.insert(lines, index + 1, rest)
    end
end

---The last place before the margin after a comma or an operator, or failing that a bracket, at the
---shallowest depth that has one; or else between two words. Never inside a literal.
---@param line string
---@param width integer
---@return integer? # the last byte to keep
local function break_point(line, width)
    local code = line:gsub("\\.", "__")
    local best, best_rank, depth, quote = nil, math.huge, 0, nil
    local least = #line:match("^ *") + 8
    for at = 1, math.min(#line - 4, width) do
        local mark, rank = code:sub(at, at), nil
        if quote or mark == '"' or mark == "'" then
            quote = not quote and mark or (mark ~= quote and quote or nil)
        elseif mark == "(" or mark == ")" then
            depth = depth + (mark == "(" and 1 or -1)
            rank = mark == "(" and code:find("^[%w_]%(", at - 1) and depth + 0.5 or nil
        elseif code:find("^[,;?] ", at) or code:find("^[&|][&|] ", at - 1) then
            rank = depth
        elseif code:find("^ [=:+<>-] ", at - 1) or code:find("^ [=!<>]= ", at - 2) then
            rank = depth + 1.75
        elseif code:find("^ [*/%%&|] ", at - 1) or code:find("^ [<>][<>] ", at - 2) then
            rank = depth + 1.9
        elseif code:find("^[%w_] [%a*]", at) then
            rank = LAST_RESORT
        end
        if rank and at >= least and rank <= best_rank then
            best, best_rank = at, rank
        end
    end
    return best
end

---@param lines string[] changed
---@param index integer
local function break_code(lines, index)
    local line = lines[index]
    local indent = line:match("^ *")
    local code, comment = line:match("^([^\"']-%S) (/%*.*%*/)$")
    if code then
        lines[index] = indent .. comment
        table.insert(lines, index + 1, code)
        return
    end
    local at = break_point(line, WIDTH)
    if at then
        local is_continued = (lines[index - 1] or ""):find("[,&|(=?+:]$")
        lines[index] = line:sub(1, at)
        local rest = indent .. (is_continued and "" or "    ") .. line:sub(at + 1):gsub("^ ", "")
        local goes_on = lines[index + 1] and rest:find(",$") and not rest:find("[\"'/{]")
        if goes_on and lines[index + 1]:match("^ *") == rest:match("^ *") then
            lines[index + 1] = rest .. " " .. lines[index + 1]:gsub("^ *", "")
        else
            table.insert(lines, index + 1, rest)
        end
    end
end

---@param lines string[] changed
---@param index integer of a directive, or of a line that continues one
local function break_directive(lines, index)
    local line, continuations = lines[index]:gsub(" *\\$", " \\")
    local head = line:match("^(#define [%w_]+%b()) .") or line:match("^(#define [%w_]+) .")
    local is_breakable = #line > WIDTH and not line:find("^#include")
    local at = is_breakable and (head and #head or break_point(line, WIDTH - 2))
    lines[index] = line
    if at and at < #line - 2 * continuations then
        lines[index] = line:sub(1, at) .. " \\"
        table.insert(lines, index + 1, "    " .. line:sub(at + 1):gsub("^ ", ""))
    end
end

---@param text string C
---@return string
function layout.fit(text)
    local lines, fitted = {}, {}
    for line in text:gmatch("([^\n]*)\n") do
        lines[#lines + 1] = line
    end
    -- A window on the text, so that an insertion does not move all the lines after it.
    local window, next_line = { lines[1] }, 2
    while window[1] do
        if not window[2] then
            window[2], next_line = lines[next_line], next_line + 1
        end
        local line, before = window[1], fitted[#fitted] or ""
        local is_too_long = #line > WIDTH
        if is_too_long and (line:find("^#") or before:find("\\$")) then
            break_directive(window, 1)
        elseif is_too_long then
            window[0] = before
            local is_comment = line:find("^ */%*") or line:find("^ +%* ")
            if not is_comment then
                break_code(window, 1)
            end
            if #window[1] > WIDTH and (is_comment or window[1]:find("^ */%*")) then
                break_comment(window, 1)
            end
        end
        fitted[#fitted + 1] = table.remove(window, 1)
    end
    return table.concat(fitted, "\n") .. "\n"
end

return layout
