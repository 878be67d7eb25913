-- What a piece of C does with each name in it.

local remember = require("prune.remember")
local tree = require("prune.tree")

local usage = {}

---A variable has its own name, and a field is ".NAME". What may happen to one counts as happening.
---@class Usage
---@field code string the text, with nothing in its comments and literals
---@field words table<string, integer> how often each comes
---@field fields table<string, boolean> those that it mentions
---@field read table<string, boolean>
---@field writes table<string, integer> but none that could not make a field other than zero
---@field called table<string, integer> how often each word is followed by a bracket
---@field positional table<string, boolean> the words before an initializer that names no field

local ZEROS = { ["0"] = true, ["false"] = true, NULL = true }
local NEXT_MARK = "^[^/\"']*()" -- anchored, which is several times as fast as a search

---@param text string
---@return string # with nothing in its comments and literals
local function code_of(text)
    local pieces, from = {}, 1
    local at = text:match(NEXT_MARK)
    while at <= #text do
        local last
        if text:sub(at, at) ~= "/" then
            last = tree.end_of_literal(text, at)
        else
            last = select(2, text:find("^/%*.-%*/", at)) or select(2, text:find("^//[^\n]*", at))
        end
        if last then
            pieces[#pieces + 1] = text:sub(from, at - 1) .. (text:find("^/", at) and " " or '""')
            from = last + 1
        end
        at = text:match(NEXT_MARK, (last or at) + 1)
    end
    return table.concat(pieces) .. text:sub(from)
end

usage.code = remember(code_of)

---What the marks between two words say about each.
---@class Gap
---@field is_access boolean the second is a field
---@field is_designator boolean and is being initialized
---@field hides_start boolean and what it is a field of ends in a bracket
---@field starts_statement boolean
---@field starts_clause boolean of a `for`
---@field exposes boolean the second has its address taken, or is counted up or down
---@field stores boolean to the first
---@field assigns boolean and does not read it
---@field lowers boolean the first
---@field lowers_next boolean
---@field enters boolean the first is an array or a struct, or a pointer that is indexed
---@field follows boolean the first is a pointer to a struct
---@field is_in_declaration boolean it may be between a type and its name, or in an extent
---@field calls boolean
---@field ends_value boolean
---@field ends_list boolean
---@field lists boolean it opens an initializer that names no field

---@type table<string, Gap>
local GAPS = setmetatable({}, {
    __index = function(gaps, text)
        ---@param pattern string
        ---@return boolean
        local function has(pattern)
            return text:find(pattern) ~= nil
        end
        gaps[text] = {
            is_access = has("%->$") or has("%.$"),
            is_designator = has("[{,]%s*%.$"),
            hides_start = has("[%])]%->$") or has("[%])]%.$"),
            starts_statement = has("[;{})]%s*\n%s*$"),
            starts_clause = has("; $"),
            exposes = has("&[(*]*$") or has("%+%+[(*]*$") or has("%-%-[(*]*$"),
            stores = has("^%)* [-+*/%%&|^]?=%s") or has("^%)* [<>][<>]=") or has("^%)*([-+])%1"),
            assigns = has("^ =%s"),
            lowers = has("^%-%-") or has("^ %-= "),
            lowers_next = has("%-%-$"),
            enters = has("^[.[]"),
            follows = has("^%->"),
            is_in_declaration = text == " " or has("^%]?%[$") or has("^ [-+*/] $"),
            calls = has("^%("),
            ends_value = has("^%s*[;,}]"),
            ends_list = has("^}"),
            lists = (has("^%]?%){") or has("=%s+{")) and not has("{%s*%.$"),
        }
        return gaps[text]
    end,
})

---Used again and again, so that they need not grow each time.
---@type string[], Gap[]
local words, gaps = {}, {}

---Fills `words`, and `gaps` with one before each word and one after the last.
---@param code string
---@return integer # how many words there are
local function split(code)
    local count = 0
    for gap, word in (code .. " _"):gmatch("([^a-z_A-Z0-9]*)([a-z_A-Z0-9]+)") do
        count = count + 1
        words[count], gaps[count] = word, GAPS[gap]
    end
    return count - 1
end

---@param index integer of a word
---@param start Gap before the variable with which its chain of fields begins
---@return boolean reads
---@return boolean writes
local function access_at(index, start)
    local before, after = gaps[index], gaps[index + 1]
    local is_exposed = not after.follows and (start.exposes or before.hides_start or after.enters)
    local starts = start.starts_statement or (start.starts_clause and after.assigns)
    local is_statement = before.is_designator or (starts and not is_exposed)
    local is_zeroed = after.assigns and ZEROS[words[index + 1]] and gaps[index + 2].ends_value
    -- No count goes below zero, so one that is only ever counted down stays there.
    local is_lowered = after.lowers or (start.lowers_next and not after.enters)
    return not (after.stores and is_statement),
        (after.stores or is_exposed) and not (before.is_access and (is_zeroed or is_lowered))
end

---@param text string
---@return Usage
local function scan(text)
    local code = usage.code(text)
    local counts, fields, read, writes, called, positional = {}, {}, {}, {}, {}, {}
    local start = GAPS[""]
    for index = 1, split(code) do
        local word, before, after = words[index], gaps[index], gaps[index + 1]
        local name = word
        counts[word] = (counts[word] or 0) + 1
        if before.is_access then
            name = "." .. word
            fields[name] = true
        else
            start = before
        end
        if after.stores or after.enters or start.exposes or before.hides_start then
            local does_read, does_write = access_at(index, start)
            read[name] = does_read or read[name]
            writes[name] = does_write and (writes[name] or 0) + 1 or writes[name]
        else
            read[name] = true
        end
        if after.calls then
            called[word] = (called[word] or 0) + 1
        elseif after.lists and not (words[index + 1] == "0" and gaps[index + 2].ends_list) then
            -- The type is the word itself, or the one before a name and its extent.
            local back = index
            positional[word] = true
            while back > 1 and gaps[back].is_in_declaration do
                back = back - 1
                positional[words[back]] = true
            end
        end
    end
    return {
        code = code,
        words = counts,
        fields = fields,
        read = read,
        writes = writes,
        called = called,
        positional = positional,
    }
end

usage.of = remember(scan)

---@param list string what is between a pair of brackets
---@return string[] # the parts between its own commas
function usage.parts(list)
    local parts, from = {}, 1
    local at = list:find("[,({[]")
    while at do
        if list:sub(at, at) == "," then
            parts[#parts + 1], from = list:sub(from, at - 1):match("^%s*(.*)"), at + 1
        end
        local _, last = list:find("^%b()", at)
        at = list:find("[,({[]", (last or select(2, list:find("^%b{}", at)) or at) + 1)
    end
    parts[#parts + 1] = list:sub(from):match("^%s*(%S.*)")
    return parts
end

return usage
