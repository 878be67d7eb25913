-- The part of Lua's library that a spec may use. The sandbox cannot interrupt a C function, so each
-- that could run or allocate without bound is checked first. Nothing here differs from run to run.

local library = {}

library.MAX_TEXT = 1024 * 1024
library.TOO_BIG = "the spec uses too much memory; look for a string or table that keeps growing"

local MAX_PATTERN_STEPS = 1e7
local FORMAT_WIDTH = 500 -- the most that one number can take in string.format

---@param size number
local function check_size(size)
    if size > library.MAX_TEXT then
        error(library.TOO_BIG, 0)
    end
end

---Like `tostring`, but never an address.
---@param value any
---@return string
local function text_of(value)
    return (type(value) == "table" or type(value) == "function") and type(value) or tostring(value)
end

---Refuses a match that could backtrack for long, by counting the ways to share the subject among
---the pattern's repeats.
---@param subject any
---@param pattern any
local function check_pattern(subject, pattern)
    local length, text = #text_of(subject), text_of(pattern)
    local _, scans = string.gsub(text, "%%[b1-9]", "")
    local _, repeats = string.gsub(text, "[*+%-]", "")
    local _, options = string.gsub(text, "%?", "")
    local ways = 2.0 ^ options * (length + 1.0) ^ scans
    for i = 1, repeats + 1 do
        ways = ways * (length + i) / i
    end
    if ways * #text > MAX_PATTERN_STEPS then
        error("this pattern could take too long; use a simpler one, or a shorter string", 0)
    end
end

---@param search function
---@return function
local function with_checked_pattern(search)
    return function(subject, pattern, ...)
        check_pattern(subject, pattern)
        return search(subject, pattern, ...)
    end
end

---@param edit function
---@return function
local function with_checked_length(edit)
    return function(list, ...)
        check_size(type(list) == "table" and #list or 0)
        return edit(list, ...)
    end
end

---@param source table
---@param names string
---@return table
local function pick(source, names)
    local picked = {}
    for name in string.gmatch(names, "%S+") do
        picked[name] = source[name]
    end
    return picked
end

---@type table<string, function>
library.string = pick(string, "byte char len lower reverse sub upper")
library.string.find = with_checked_pattern(string.find)
library.string.match = with_checked_pattern(string.match)
library.string.gmatch = with_checked_pattern(string.gmatch)

function library.string.rep(text, count, separator)
    check_size((#text_of(text) + #text_of(separator or "") + 1.0) * (tonumber(count) or 0))
    return string.rep(text, count, separator)
end

function library.string.format(format, ...)
    local values, size = table.pack(...), 0
    for i = 1, values.n do
        if type(values[i]) ~= "number" then
            values[i] = text_of(values[i])
        end
        size = size + #text_of(values[i]) + FORMAT_WIDTH
    end
    check_size(size)
    if string.find(string.gsub(text_of(format), "%%%%", ""), "%%[%-%d]*p") then
        error("string.format has no %p in a spec", 0)
    end
    return string.format(format, table.unpack(values, 1, values.n))
end

function library.string.gsub(subject, pattern, replacement, count)
    check_pattern(subject, pattern)
    if type(replacement) ~= "table" and type(replacement) ~= "function" then
        check_size((#text_of(subject) + 1) * #text_of(replacement))
        return string.gsub(subject, pattern, replacement, count)
    end
    local size = 0
    return string.gsub(subject, pattern, function(...)
        local piece
        if type(replacement) == "table" then
            piece = replacement[...]
        else
            piece = replacement(...)
        end
        size = size + #text_of(piece)
        check_size(size)
        return piece
    end, count)
end

---@param list table
---@param separator? string
---@param first? integer
---@param last? integer
---@return string
local function concat(list, separator, first, last)
    local size = 0
    for i = first or 1, last or #list do
        size = size + #text_of(list[i]) + #text_of(separator or "")
        check_size(size)
    end
    return table.concat(list, separator, first, last)
end

---Like `pairs`, but in order of key, so that a spec gives the same pool every time.
---@param map table
---@return fun(): any, any
local function sorted_pairs(map)
    local keys = {}
    for key in pairs(map) do
        if type(key) ~= "number" and type(key) ~= "string" then
            error("pairs takes only numbers and strings as keys in a spec", 0)
        end
        keys[#keys + 1] = key
    end
    table.sort(keys, function(a, b)
        return type(a) < type(b) or (type(a) == type(b) and a < b)
    end)
    local i = 0
    return function()
        i = i + 1
        return keys[i], map[keys[i]]
    end
end

---A fresh set of globals, so that no spec can change what the next one sees.
---@return table<string, any>
function library.globals()
    local globals = pick(_G, "assert error ipairs select tonumber type")
    globals.pairs = sorted_pairs
    globals.tostring = text_of
    globals.math = pick(math, "abs ceil floor fmod huge log max maxinteger min sqrt tointeger type")
    globals.string = setmetatable({}, { __index = library.string })
    globals.table = {
        concat = concat,
        insert = with_checked_length(table.insert),
        remove = with_checked_length(table.remove),
        unpack = table.unpack,
    }
    return globals
end

return library
