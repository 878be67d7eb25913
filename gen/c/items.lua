-- Cuts a prototype into words and bracketed groups, before it is known which of them are macros.

local ctokens = require("c.tokens")
local ctype = require("c.types")
local declaration = require("c.declaration")

local citems = {}

---A word with any bracketed arguments, a group in brackets, stars, or any other token.
---@class Item
---@field head string its first token
---@field text string
---@field at integer where it starts
---@field is_type boolean it is certainly a type, or starts one
---@field is_open boolean it is a type's name, a declared name or a macro
---@field arguments? integer where its ( is
---@field holds? "types"|"values"|"names" what its arguments are; names could be either
---@field gone? boolean

---@param word string
---@return boolean
local function is_type(word)
    return (ctype.BASIC_WORDS[word] and word ~= "complex")
        or word == "_Bool"
        or declaration.TAGS[word] ~= nil
end

---@param tokens Tokens
---@param at integer
---@return integer # the last star of the row, which holds no macro and so is one item
local function end_of_stars(tokens, at)
    while tokens[at + 1] == "*" do
        at = at + 1
    end
    return at
end

---Tells `(int n)` and `(FILE *)` from `(2)`, `("why")` and `((cold))`, and both from `(name)`.
---@param tokens Tokens
---@param opener integer
---@return "types"|"values"|"names"
local function kind_of_arguments(tokens, opener)
    local closer, at, previous = tokens.closer[opener], opener + 1, ","
    local has_type = at == closer
    while at < closer do
        local token = tokens[at]
        if previous == "," and token:find("^[%d\"'(]") then
            return "values"
        end
        has_type = has_type
            or token == "*"
            or is_type(token)
            or token:find("^%l.*_t$") ~= nil
            or (ctokens.is_word(previous) and ctokens.is_word(token))
        at, previous = (tokens.closer[at] or at) + 1, token
    end
    return has_type and "types" or "names"
end

---@param tokens Tokens
---@param first integer
---@param last integer
---@return Item[]
function citems.between(tokens, first, last)
    local items, at = {}, first
    while at <= last do
        local head = tokens[at]
        local is_word, starts_type = ctokens.is_word(head), is_type(head)
        -- Neither `T (*pointer)` nor `T (name)(void)` is a call of T.
        local is_call = is_word
            and tokens[at + 1] == "("
            and tokens[at + 2] ~= "*"
            and tokens[tokens.closer[at + 1] + 1] ~= "("
        local stop = tokens.closer[is_call and at + 1 or at] or at
        if declaration.TAGS[head] and ctokens.is_word(tokens[at + 1]) then
            stop = at + 1
        elseif head == "*" then
            stop = end_of_stars(tokens, at)
        end
        local item = {
            head = head,
            text = stop == at and head or ctokens.join(tokens, at, stop),
            at = at,
            is_type = starts_type,
            is_open = is_word
                and not (starts_type or head == "complex" or declaration.is_understood(head)),
        }
        if is_call then
            item.arguments, item.holds = at + 1, kind_of_arguments(tokens, at + 1)
        end
        items[#items + 1], at = item, stop + 1
    end
    return items
end

---@param tokens Tokens
---@param opener integer
---@return Item[][] # what is between the commas of that bracket
function citems.arguments(tokens, opener)
    local arguments = { {} }
    for _, item in ipairs(citems.between(tokens, opener + 1, tokens.closer[opener] - 1)) do
        if item.head == "," then
            table.insert(arguments, {})
        else
            table.insert(arguments[#arguments], item)
        end
    end
    return arguments
end

---@param items Item[]
---@return string # of those that are not gone
function citems.text(items)
    local texts = {}
    for _, item in ipairs(items) do
        texts[#texts + 1] = not item.gone and item.text or nil
    end
    return table.concat(texts, " ")
end

return citems
