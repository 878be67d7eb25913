-- Resolves the compiler's conditions, as far as they ask about macros that are known.

local expressions = require("prune.expressions")
local tree = require("prune.tree")

local directives = {}

---@class NumberedLine
---@field text string
---@field number integer

---@param directive string
---@param rest string
---@param known Known
---@return boolean|string|nil # whether it holds, or a shorter condition, or nil if nothing is known
local function decide(directive, rest, known)
    local condition = rest:gsub("%s*/%*.*", ""):gsub("%s*\\\n%s*", " ")
    if directive == "ifdef" or directive == "ifndef" then
        condition = (directive == "ifdef" and "defined(%s)" or "!defined(%s)"):format(condition)
    end
    local changes = known.changes
    local twigs = expressions.fold(tree.parse(condition), known, "test")
    local truth = expressions.truth(twigs, known)
    if truth ~= nil then
        return truth
    end
    return known.changes > changes and tree.code(twigs) or nil
end

---@param condition string
---@param is_first boolean
---@return string
local function branch(condition, is_first)
    local negation, name = condition:match("^(!?)defined%(([%w_]+)%)$")
    if name and is_first then
        return (negation == "" and "#ifdef " or "#ifndef ") .. name
    end
    return (is_first and "#if " or "#elif ") .. condition
end

---@class Conditional
---@field is_reached boolean what is around it is kept
---@field keeps boolean the lines of this branch
---@field is_decided? boolean a branch has held for certain
---@field is_written? boolean the output has an #if for it

---Moves on to a conditional's next branch.
---@param open Conditional changed
---@param text string the directive
---@param known Known
---@return string? # what the output has for it
local function enter_branch(open, text, known)
    local directive, rest = text:match("^#(%l+) ?(.*)")
    local verdict = directive == "else" or decide(directive, rest, known)
    open.keeps = open.is_reached and not open.is_decided and verdict ~= false
    if not open.keeps then
        return nil
    elseif verdict == true then
        open.is_decided = true
        return open.is_written and (directive == "else" and text or "#else") or nil
    end
    local is_first = not open.is_written
    open.is_written = true
    if verdict or (is_first and directive == "elif") then
        return branch(verdict or rest, is_first)
    end
    return text
end

---@param lines NumberedLine[]
---@param macros table<string, boolean> whether each is defined; its #define goes too
---@return NumberedLine[]
function directives.resolve(lines, macros)
    local known = expressions.knowledge(function()
        return true
    end)
    for name, is_defined in pairs(macros) do
        known.values[("defined(%s)"):format(name)] = tostring(is_defined)
    end
    local kept, stack, index = {}, { { is_reached = true, keeps = true } }, 1
    while lines[index] do
        local number, open = lines[index].number, stack[#stack]
        ---@type string?
        local text = lines[index].text
        local directive = lines[index].text:match("^#(%l+)") or ""
        if directive == "" then
            text = open.keeps and text or nil
        elseif directive:find("^if") or directive == "elif" or directive == "else" then
            while lines[index].text:find("\\$") do
                index = index + 1
                text = text .. "\n" .. lines[index].text
            end
            stack[#stack + 1] = directive:find("^if") and { is_reached = open.keeps } or nil
            text = enter_branch(stack[#stack], assert(text), known)
        elseif directive == "endif" then
            text = table.remove(stack).is_written and text or nil
        elseif not open.keeps or macros[lines[index].text:match("^#define ([%w_]+)$")] ~= nil then
            text = nil
        end
        kept[#kept + 1] = text and { text = text, number = number } or nil
        index = index + 1
    end
    return kept
end

return directives
