-- Splits a scrap of C into tokens, without its comments.

local ctokens = {}

ctokens.LONGEST_NAME = 127

local CLOSER_OF = { ["("] = ")", ["["] = "]", ["{"] = "}" }
local MAX_DEPTH = 32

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
---@return integer? last the last byte of the token, white space or comment that starts at `at`
---@return string? problem
local function scan(text, at)
    local pair = text:sub(at, at + 1)
    if pair == "/*" then
        return select(2, text:find("*/", at + 2, true)), "a comment is not closed; add */"
    elseif pair == "//" then
        return text:find("\n", at, true) or #text
    elseif pair:find("^[\"']") then
        return literal_end(text, at), "a quote is not closed; close it"
    end
    local _, last = text:find(pair:find("^%s") and "^%s+" or "^[%w_]+", at)
    if last then
        return last
    end
    return not pair:find("^[%c\128-\255]") and at or nil,
        "it has a character that C does not allow; use plain ASCII"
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
    local tokens, at = { spaced = {}, closer = {} }, 1
    while at <= #text do
        local last, problem = scan(text, at)
        if not last then
            return nil, problem
        end
        local token = text:sub(at, last)
        if token:find("^%s") or token:find("^/[/*]") then
            tokens.spaced[#tokens + 1] = true
        else
            table.insert(tokens, token)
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
    local pieces = {}
    for i = first, last do
        table.insert(pieces, (i > first and tokens.spaced[i] and " " or "") .. tokens[i])
    end
    return table.concat(pieces)
end

---@param token string?
---@return boolean
function ctokens.is_word(token)
    return token ~= nil and token:find("^[%a_]") ~= nil
end

return ctokens
