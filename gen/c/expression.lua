-- A C expression from a spec, checked so that it stays one expression wherever it is placed.

local ctokens = require("c.tokens")
local spelling = require("spelling")

local expression = {}

local MAX_BYTES = 1024
local LUA_HABITS = { ["and"] = "&&", ["or"] = "||", ["not"] = "!", ["nil"] = "NULL" }
local STATEMENTS = spelling.set("do else for goto if return switch while")
local TAGS = spelling.set("struct union enum")

---Whether a = comes after `.member` or `[index]` at the start of an initializer.
---@param tokens Tokens
---@param at integer
---@return boolean
local function follows_designator(tokens, at)
    local start = at - 1
    while tokens[start] ~= "{" and tokens[start] ~= "," and tokens[start] ~= "=" do
        start = start - 1
    end
    local before = ctokens.join(tokens, start, at - 1):gsub(" ", "")
    return before:gsub("%b[]", ".index"):find("^[{,]%.[%w_.]+$") ~= nil
end

---@param tokens Tokens
---@param first integer
---@param last integer
---@return string? problem
function expression.check(tokens, first, last)
    local marks, literal_ends = {}, 0
    for i = first, last do
        local token = tokens[i]
        if token == "{" and tokens[i - 1] == ")" then
            literal_ends = math.max(literal_ends, tokens.closer[i])
        end
        local is_designator = token == "=" and i < literal_ends and follows_designator(tokens, i)
        if LUA_HABITS[token] then
            return ("%s is not C; write %s"):format(token, LUA_HABITS[token])
        elseif token == "{" and i == first then
            return "braces need the type before them, as in (struct pair){ ... }"
        elseif token:find(i <= literal_ends and "^[;#\\@$`]" or "^[;{}#\\@$`]") then
            return ("%s has no place in an expression; remove it"):format(token)
        end
        local mark = is_designator and "," or token:gsub("^[\"'].*", "0")
        table.insert(marks, (tokens.spaced[i] and " " or "") .. mark)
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
        or not code:find("[%w_)%]}]$")
        or code:find("[<>=!&|] ?%)")
    then
        return "it is incomplete; give each operator its operands"
    end
end

---The ways of writing a statement, or two expressions, where a reduction's one value belongs.
---@param tokens Tokens
---@param last integer
---@return string? problem
local function check_single_value(tokens, last)
    local at, previous = 1, ""
    while at <= last do
        local token = tokens[at]
        if STATEMENTS[token] then
            return ("%s starts a statement; write only the value, with ?: to choose"):format(token)
        elseif token == "," then
            return "a comma makes it two expressions; keep one, or call a function"
        elseif
            token == "="
            and (previous == "<" or previous == ">")
            and tokens[at - 2] == previous
        then
            return "it assigns; write only the value"
        elseif previous:find("^[%w_]") and token:find("^[%w_]") and previous ~= "sizeof" then
            return ("%s follows %s; put an operator between them"):format(token, previous)
        end
        at, previous = (tokens.closer[at] or at) + 1, token
    end
end

---@param value any
---@param wanted string
---@param check_more? fun(tokens: Tokens, last: integer): string?
---@return string? text
---@return string? complaint
local function read(value, wanted, check_more)
    if type(value) ~= "string" or #value > MAX_BYTES then
        return nil, ("must be %s, not %s"):format(wanted, spelling.show(value))
    end
    local tokens, problem = ctokens.split(value)
    if tokens then
        local last = tokens[#tokens] == ";" and #tokens - 1 or #tokens
        problem = check_more and check_more(tokens, last) or expression.check(tokens, 1, last)
        if not problem then
            return ctokens.join(tokens, 1, last)
        end
    end
    return nil, ("%s cannot be read: %s"):format(spelling.show(value), problem)
end

---Reads a task's `fails`.
---@param value any
---@return string? text
---@return string? complaint
function expression.read_test(value)
    return read(value, 'a C test in quotes, of up to 1 KiB, such as "result < 0"')
end

---Reads a task's `reduce`.
---@param value any
---@return string? text
---@return string? complaint
function expression.read_reduction(value)
    local wanted = 'a C expression in quotes, of up to 1 KiB, such as "left + right"'
    local text, complaint = read(value, wanted, check_single_value)
    return text, complaint and complaint:gsub("to compare, write ==$", "write only the value")
end

---Each of a task's parameters is looked for in its expressions.
---@type table<string, table<string, "called"|"read">>
local names_by_text = {}

---@param text string as it was read
---@return table<string, "called"|"read"> # the names in it, but for members and tags
local function names_in(text)
    if names_by_text[text] then
        return names_by_text[text]
    end
    local tokens, names = assert(ctokens.split(text)), {}
    names_by_text[text] = names
    for i, token in ipairs(tokens) do
        local is_member = tokens[i - 1] == "." or (tokens[i - 1] == ">" and tokens[i - 2] == "-")
        if ctokens.is_word(token) and not is_member and not TAGS[tokens[i - 1]] then
            names[token] = tokens[i + 1] ~= "(" and "read" or names[token] or "called"
        end
    end
    return names
end

---@param text string as it was read
---@param name string
---@return boolean # whether it reads or calls that name
function expression.uses(text, name)
    return names_in(text)[name] ~= nil
end

---@param text string as it was read
---@param name string
---@return boolean # whether it uses that name as a value, and not only to call it
function expression.reads(text, name)
    return names_in(text)[name] == "read"
end

return expression
