-- A C expression from a spec, checked so that it stays one expression wherever it is placed.

local ctokens = require("c.tokens")
local spelling = require("spec.spelling")

local expression = {}

local MAX_BYTES = 1024
local LUA_HABITS = { ["and"] = "&&", ["or"] = "||", ["not"] = "!", ["nil"] = "NULL" }

---@param tokens Tokens
---@param first integer
---@param last integer
---@return string? problem
function expression.check(tokens, first, last)
    local marks = {}
    for i = first, last do
        local token = tokens[i]
        if LUA_HABITS[token] then
            return ("%s is not C; write %s"):format(token, LUA_HABITS[token])
        elseif token:find("^[;{}#\\@$`]") then
            return ("%s has no place in an expression; remove it"):format(token)
        end
        table.insert(marks, (tokens.spaced[i] and " " or "") .. token:gsub("^[\"'].*", "0"))
    end
    local code, text = table.concat(marks), ctokens.join(tokens, first, last)
    local digraph = code:match("<[%%:]") or code:match("%%[>:]") or code:match(":>")
    local escape = digraph
        or text:match("%?%?")
        or text:match("/%*")
        or text:match("%*/")
        or text:match("%c")
    if escape then
        return ("%s could end the expression early; remove it"):format(escape)
    elseif code:find("~=") then
        return "~= is not C; write !="
    elseif (" " .. code .. " "):find("[^=!<>]=[^=]") then
        return "= assigns; to compare, write =="
    elseif
        not code:find("^ ?[%w_(!~*&+%-.]")
        or not code:find("[%w_)%]]$")
        or code:find("[<>=!&|] ?%)")
    then
        return "it is incomplete; give each operator its operands"
    end
end

---Reads a task's `fails` test.
---@type Reader
function expression.read(value)
    if type(value) ~= "string" or #value > MAX_BYTES then
        local wanted = 'must be a C test in quotes, of up to 1 KiB, such as "result < 0", not '
        return nil, wanted .. spelling.show(value)
    end
    local tokens, problem = ctokens.split(value)
    if tokens then
        local last = tokens[#tokens] == ";" and #tokens - 1 or #tokens
        problem = expression.check(tokens, 1, last)
        if not problem then
            return ctokens.join(tokens, 1, last)
        end
    end
    return nil, ("%s cannot be read: %s"):format(spelling.show(value), problem)
end

---@param text string as expression.read gives it
---@param name string
---@return boolean # whether it uses a variable of that name
function expression.uses(text, name)
    local tokens = assert(ctokens.split(text))
    for i, token in ipairs(tokens) do
        local is_member = tokens[i - 1] == "." or (tokens[i - 1] == ">" and tokens[i - 2] == "-")
        if token == name and not is_member then
            return true
        end
    end
    return false
end

return expression
