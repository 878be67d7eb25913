-- Splits a scrap of C into tokens, without its comments.

local ctokens = {}

ctokens.LONGEST_NAME = 127

local CLOSER_OF = { ["("] = ")", ["["] = "]", ["{"] = "}" }
local MAX_DEPTH = 32

---What a byte starts, where the byte alone tells.
---@type table<integer, "word"|"space"|"mark">
local KIND_OF = {}
for byte = 0, 127 do
    local character = string.char(byte)
    KIND_OF[byte] = character:find("[%w_]") and "word"
        or character:find("%s") and "space"
        or character:find("[^%c/\"']") and "mark"
        or nil
end

---@class Tokens
---@field [integer] string
---@field spaced table<integer, boolean> whether white space or a comment came before each
---@field closer table<integer, integer> where each (, [ and { is closed

---@param text string
---@param start integer of the opening quote
---@return integer? # of the closing one
local function literal_end(text, start)
    local quote, at = text:sub(start, start), start + 1
    while at <= #text and text:sub(at, at) ~= quote do
        at = at + (text:sub(at, at) == "\\" and 2 or 1)
    end
    return at <= #text and at or nil
end

---@param text string
---@param at integer
---@return integer? last the last byte of the mark, literal or comment that starts at `at`
---@return string? problem
local function scan(text, at)
    local pair = text:sub(at, at + 1)
    if pair == "/*" then
        return select(2, text:find("*/", at + 2, true)), "a comment is not closed; add */"
    elseif pair == "//" then
        return text:find("\n", at, true) or #text
    elseif pair:find("^[\"']") then
        return literal_end(text, at), "a quote is not closed; close it"
    elseif pair:find("^/") then
        return at
    end
    local character = text:match("^.[\128-\191]?[\128-\191]?[\128-\191]?", at)
    return nil, ('C does not allow the character "%s"; use plain ASCII'):format(character)
end

---@param tokens Tokens
---@return string? problem
local function pair_brackets(tokens)
    local open = {}
    for i, token in ipairs(tokens) do
        if CLOSER_OF[token] then
            table.insert(open, i)
            if #open > MAX_DEPTH then
                return "its brackets nest too deeply; simplify it"
            end
        elseif token == ")" or token == "]" or token == "}" then
            local opener = table.remove(open)
            if not opener or CLOSER_OF[tokens[opener]] ~= token then
                return ("a %s has no partner; balance the brackets"):format(token)
            end
            tokens.closer[opener] = i
        end
    end
    return open[1] and ("a %s is not closed; balance the brackets"):format(tokens[open[1]])
end

---A token is a word, a literal, or a single mark.
---@param text string
---@return Tokens? tokens
---@return string? problem
function ctokens.split(text)
    text = text:gsub("\\\n", ""):gsub("\194\160", " ")
    local tokens, count, at = { spaced = {}, closer = {} }, 0, 1
    while at <= #text do
        local kind = KIND_OF[text:byte(at)]
        ---@type integer?, string?
        local last, problem = at, nil
        if kind == "word" or kind == "space" then
            last = select(2, text:find(kind == "word" and "^[%w_]+" or "^%s+", at))
        elseif kind ~= "mark" then
            last, problem = scan(text, at)
            kind = text:find("^/[/*]", at) and "space" or "word"
        end
        if not last then
            return nil, problem
        elseif kind == "space" then
            tokens.spaced[count + 1] = true
        else
            count = count + 1
            tokens[count] = text:sub(at, last)
        end
        at = last + 1
    end
    local problem = pair_brackets(tokens)
    return not problem and tokens or nil, problem
end

---@param tokens Tokens
---@param first integer
---@param last integer
---@return string # on one line, spaced as it was typed
function ctokens.join(tokens, first, last)
    local pieces, spaced = { first <= last and tokens[first] or nil }, tokens.spaced
    for i = first + 1, last do
        pieces[i - first + 1] = spaced[i] and " " .. tokens[i] or tokens[i]
    end
    return table.concat(pieces)
end

---@param token string?
---@return boolean
function ctokens.is_word(token)
    return token ~= nil and token:find("^[%a_]") ~= nil
end

return ctokens
