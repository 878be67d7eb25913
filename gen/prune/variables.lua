-- What a block does with the variables that it declares.

local blocks = require("prune.blocks")
local expressions = require("prune.expressions")
local tree = require("prune.tree")
local usage = require("prune.usage")

local variables = {}

local NOT_A_PLAIN_TYPE = { static = true, volatile = true, case = true, ["do"] = true }

---@param target Twig[] the left of an assignment
---@return string? # the variable that it declares
local function declared(target)
    local first, second = target[1].text, (target[2] or {}).text
    local is_other = blocks.JUMPS[first]
        or NOT_A_PLAIN_TYPE[first]
        or second == "("
        or second == "->"
    return not is_other and tree.code(target):match("^[%a_][%w_ ]* %**([%w_]+)$") or nil
end

---A short cut past `usage`, for most variables.
---@param twigs Twig[]
---@param name string
---@return boolean
local function is_plainly_read(twigs, name)
    for index = 1, #twigs do
        local twig = twigs[index]
        if twig.text == name then
            local before, after = (twigs[index - 1] or twig).text, (twigs[index + 1] or twig).text
            if before ~= "." and before ~= "->" and not after:find("^[-+*/%%&|^<>]*[=+-]$") then
                return true
            end
        elseif twig.inner and is_plainly_read(twig.inner, name) then
            return true
        end
    end
    return false
end

---@param code string
---@param name string
---@param value string?
---@return integer # how many of its statements do nothing but give the variable that value
local function restatements(code, name, value)
    local count = 0
    for given in code:gmatch("[;{})]%s*\n%s*" .. name .. " = ([%w_]+)%f[;]") do
        count = count + (given == value and 1 or 0)
    end
    return count
end

---Learns the value of a variable that never changes, and whether anything reads it.
---@param statement Statement
---@param rest Statement[] what follows it in its block
---@param known Known changed
---@return Statement? # what is left of it
function variables.settle(statement, rest, known)
    local twigs = tree.slice(statement, 1, #statement - 1)
    local at, operator = expressions.root(twigs)
    local is_declaration = operator == "=" or not operator
    local name = twigs[2]
        and is_declaration
        and declared(tree.slice(twigs, 1, (at or #twigs + 1) - 1))
    if twigs[1] and twigs[1].text == "enum" and #twigs == 2 then
        local later = usage.of(tree.text(tree.join(table.unpack(rest)))).words
        for _, enumerator in ipairs(usage.parts(tree.code(twigs[2].inner))) do
            name = later[enumerator:match("[%w_]*")] and enumerator or name
        end
        return name and statement or nil
    elseif not name then
        return statement
    end
    local value = at and tree.slice(twigs, at + 1) or {}
    local code = #value == 1 and value[1].text
        or #value == 2 and known.outcomes[value[1].text]
        or nil
    local following = tree.join(table.unpack(rest))
    known.truths[name] = twigs[1].text == "bool" and twigs[2].text == name
    if not expressions.is_value(code, known) and is_plainly_read(following, name) then
        known.values[name], known.unread[name] = nil, false
        return statement
    end
    local later = usage.of(";\n" .. tree.text(following))
    if not (later.read[name] or later.writes[name]) then
        local is_list = value[1] and value[1].text == "{"
        if is_list and not known.is_pure(tree.code(value)) then
            return statement
        end
        return expressions.effect(value[1] and value or tree.parse("0"), statement[1].space, known)
    end
    local is_constant = expressions.is_value(code, known)
        and (later.writes[name] or 0) == restatements(later.code, name, code)
    known.values[name] = is_constant and code or nil
    known.unread[name] = not later.read[name]
    return statement
end

---@param block Twig
---@param rest Statement[]
---@return boolean # whether one of its own variables has a name that is used after it
function variables.would_clash(block, rest)
    local later = usage.of(tree.text(tree.join(table.unpack(rest)))).words
    for _, statement in ipairs(blocks.split(block.inner)) do
        local name = tree.code(statement):match("^[%w_ ]+ %**([%w_]+) ?[=;[]")
        if later[name] and not blocks.JUMPS[statement[1].text] then
            return true
        end
    end
    return false
end

return variables
