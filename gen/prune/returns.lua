-- Shortens the way that a block ends.

local blocks = require("prune.blocks")
local expressions = require("prune.expressions")
local tree = require("prune.tree")

local returns = {}

---Makes `int x = f(); return x;` one statement.
---@param kept Statement[] changed
---@param result_type string
function returns.join_with_variable(kept, result_type)
    local name = kept[2]
        and #kept[#kept] == 3
        and tree.code(kept[#kept]):match("^return ([%a_][%w_]*);$")
    local declaration = kept[#kept - 1]
    local at, operator = expressions.root(name and declaration or {})
    if not at or operator ~= "=" or declaration[at + 1].text == "{" then
        return
    end
    local type, variable = tree.code(tree.slice(declaration, 1, at - 1)):match("^(.-) ?([%w_]+)$")
    if type == result_type and variable == name then
        local keyword = { text = "return", space = declaration[1].space }
        kept[#kept] = nil
        kept[#kept] = tree.join({ keyword }, tree.after(tree.slice(declaration, at + 1), " "))
    end
end

---Drops the first of `if (x) return y; return y;`.
---@param kept Statement[] changed
---@param known Known
function returns.drop_repeated(kept, known)
    local is_candidate = kept[2]
        and kept[#kept][1].text == "return"
        and kept[#kept - 1][1].text == "if"
    local test, branch = (is_candidate and tree.code(kept[#kept - 1]) or ""):match(
        "^if (%b()) (.*)"
    )
    if test and branch == tree.code(kept[#kept]) and known.is_pure(test) then
        table.remove(kept, #kept - 1)
    end
end

---Drops a `return;`, or an `if` that has nothing else, from the end of a function.
---@param body Twig changed
---@param known Known
function returns.drop_last(body, known)
    local list = blocks.split(body.inner)
    local last = list[#list] or {}
    local code = last[2] and last[#last - 1].text == "return" and tree.code(last) or ""
    local test = code:match("^if (%b()) return;$")
    if
        (code == "return;" or (test and known.is_pure(test)))
        and not (list[2] and blocks.is_label(list[#list - 1], 1))
    then
        body.inner = tree.slice(body.inner, 1, #body.inner - #list[#list])
    end
end

return returns
