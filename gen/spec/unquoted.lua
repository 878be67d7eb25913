-- What a spec gets when it reads a name that it never set. Plain Lua would give nil and lose the
-- mistake; this keeps the text, through `caller-runs`, `2*cpus` and `app.h` too, so that the error
-- can show it in quotes.

local spelling = require("spelling")

local unquoted = {}

---@class Unquoted
---@field name string
---@field text string the name, with what was joined to it
---@field line integer
---@field called? boolean
---@field after_slashes? boolean it follows //, which in Lua divides
---@field explained? boolean another message covers it

---@type table<table, Unquoted>
local records = setmetatable({}, { __mode = "k" })
local Word = {}

---@param record Unquoted
---@return table
function unquoted.new(record)
    local word = setmetatable({}, Word)
    records[word] = record
    return word
end

---@param value any
---@return Unquoted?
function unquoted.record(value)
    return records[value]
end

---@param operator string
---@return fun(left: any, right: any): table
local function joined_by(operator)
    return function(left, right)
        local first, second = records[left], records[right]
        local kept = first or second
        if first and second and first ~= second then
            second.explained = true
        end
        local left_text = first and first.text or spelling.show(left)
        local right_text = second and second.text or spelling.show(right)
        kept.text = spelling.shorten(left_text .. operator .. right_text)
        return first and left or right
    end
end

Word.__sub = joined_by("-")
Word.__mul = joined_by("*")

function Word.__idiv(left, right)
    if records[right] then
        records[right].after_slashes = true
    end
    return left
end

function Word.__index(word, field)
    if type(field) ~= "string" then
        return nil
    end
    records[word].text = spelling.shorten(records[word].text .. "." .. field)
    return word
end

function Word.__call(word)
    records[word].called = true
    return word
end

return unquoted
