-- Takes out of a function the statements that can never run, or that do nothing.

local blocks = require("prune.blocks")
local expressions = require("prune.expressions")
local returns = require("prune.returns")
local tree = require("prune.tree")
local variables = require("prune.variables")

local statements = {}

local STEPS = { ["++"] = true, ["--"] = true }
local IDLE_STEPS = { ["+="] = true, ["-="] = true, ["|="] = true, ["^="] = true }

---@param twigs Twig[]
---@param known Known
---@param use Use
---@return Twig[]
local function fold(twigs, known, use)
    local changes = known.changes
    local result = expressions.fold(twigs, known, use)
    if known.changes > changes then
        tree.unwrap(result)
    end
    return result
end

---@param statement Statement an expression or a declaration
---@param known Known
---@return Statement?
local function simplify_plain(statement, known)
    local space = statement[1].space
    local twigs = fold(tree.slice(statement, 1, #statement - 1), known, "value")
    local at, operator = expressions.root(twigs)
    local is_step = twigs[1] and STEPS[twigs[#twigs].text]
    if at and expressions.assigns(operator) or (is_step and not at) then
        local target = tree.slice(twigs, 1, (at or #twigs) - 1)
        local value = at and tree.slice(twigs, at + 1) or tree.parse("1")
        local field, target_code = expressions.field(target), tree.code(target)
        local is_idle = IDLE_STEPS[operator] and expressions.truth(value, known) == false
            or (operator == "=" and tree.code(value) == target_code)
        if
            (is_idle or known.unread[field and "." .. field or target_code])
            and known.is_pure(target_code)
        then
            return expressions.effect(value, space, known)
        end
    elseif
        (#twigs == 2 and twigs[2].text == "(" and known.results[twigs[1].text])
        or (#twigs == 1 and not twigs[1].text:find("__%u"))
    then
        if known.is_pure(tree.code(twigs)) then
            return expressions.effect(twigs, space, known)
        end
    end
    local is_idle = #twigs == 2 and twigs[1].text == "free" and tree.code(twigs[2].inner) == "NULL"
    return not is_idle and tree.join(twigs, { statement[#statement] }) or nil
end

---@class FunctionScope
---@field known Known
---@field type string what the function returns

---@type fun(statement: Statement, scope: FunctionScope): Statement?
local simplify

---@param statement Statement a branch or the body of a loop
---@param scope FunctionScope
---@return Statement? # nil if it has become empty
local function simplify_body(statement, scope)
    local was_empty = statement[1].text == "{" and not statement[1].inner[1]
    local result = simplify(statement, scope)
    local is_empty = result and result[1].text == "{" and not result[1].inner[1]
    return (was_empty or not is_empty) and result or nil
end

---@param statement Statement
---@param scope FunctionScope
---@return Statement?
local function simplify_if(statement, scope)
    local known, keyword, test = scope.known, statement[1], statement[2]
    local last = blocks.end_of(statement, 3)
    test.inner = fold(test.inner, known, "test")
    local truth, changes = expressions.truth(test.inner, known), known.changes
    local yes = truth ~= false and simplify_body(tree.slice(statement, 3, last), scope) or nil
    local no = truth ~= true
            and statement[last + 1]
            and simplify_body(tree.slice(statement, last + 2), scope)
        or nil
    if truth ~= nil then
        local taken = yes or no
        known.changes = known.changes + 1
        if taken and taken[1].space:find("\n") then
            blocks.outdent(taken)
        end
        local has_comment = taken and taken[1].space:find("/*", 1, true)
        return taken and (has_comment and taken or tree.after(taken, keyword.space))
    elseif not yes and not no then
        return expressions.effect(test.inner, keyword.space, known)
    elseif not yes then
        local operand = tree.after(expressions.enclosed(test.inner), "")
        test.inner = operand[1].text == "!" and tree.slice(operand, 2)
            or tree.join(tree.parse("!"), operand)
        yes, no = assert(no), nil
        if yes[1].text == "if" then
            local margin = keyword.space:match("\n? *$")
            local indented = tree.text(tree.after(yes, margin)):gsub("\n", "\n    ")
            yes = tree.parse((" {%s%s}"):format(indented, margin))
        end
    end
    if no then
        return tree.join({ keyword, test }, yes, { statement[last + 1] }, no)
    end
    return tree.join(
        { keyword, test },
        known.changes > changes and blocks.unbraced(yes, keyword) or yes
    )
end

---@param statement Statement
---@param scope FunctionScope
---@return Statement?
local function simplify_loop(statement, scope)
    local known, keyword, head = scope.known, statement[1], statement[2]
    local never_runs = false
    head.inner = tree.map(head.inner, ";", function(part, position)
        local is_test = keyword.text == "while" or position == 2
        if position == 3 and part[1] then
            local step = simplify_plain(tree.join(part, tree.parse(";")), known) or {}
            return tree.slice(step, 1, #step - 1)
        end
        part = fold(part, known, is_test and "test" or "value")
        never_runs = never_runs or (is_test and expressions.truth(part, known) == false)
        return part
    end)
    -- All that the first clause of a `for` may do is set a variable of its own.
    local start = tree.code(head.inner):match("^([^;]*);") or ""
    if never_runs and known.is_pure((start:gsub("^[%w_]+ [%w_ *]+ = ", ""))) then
        known.changes = known.changes + 1
        return nil
    end
    local body = simplify_body(tree.slice(statement, 3), scope)
    return tree.join({ keyword, head }, body or blocks.empty_body(keyword))
end

---@param block Twig changed
---@param scope FunctionScope
local function simplify_block(block, scope)
    local known, list, kept, is_reached = scope.known, blocks.split(block.inner), {}, true
    local values, truths, unread = known.values, known.truths, known.unread
    known.truths = setmetatable({}, { __index = truths })
    known.values = setmetatable({}, { __index = values })
    known.unread = setmetatable({}, { __index = unread })
    for index, original in ipairs(list) do
        is_reached = is_reached or blocks.is_label(original, 1)
        local was_block, rest = original[1].text == "{", tree.slice(list, index + 1)
        local statement = is_reached and simplify(original, scope) or nil
        statement = statement and variables.settle(statement, rest, known)
        local parts = { statement }
        if
            statement
            and statement[1].text == "{"
            and not was_block
            and not variables.would_clash(statement[1], rest)
        then
            blocks.outdent(statement[1].inner)
            parts = blocks.split(statement[1].inner)
        end
        table.move(parts, 1, #parts, #kept + 1, kept)
        is_reached = is_reached and not (parts[1] and blocks.JUMPS[parts[#parts][1].text])
        if not parts[1] and kept[1] and blocks.is_label(kept[#kept], 1) and not rest[1] then
            kept[#kept + 1] = tree.parse(original[1].space:match("\n? *$") .. "break;")
        end
    end
    known.values, known.truths, known.unread = values, truths, unread
    returns.join_with_variable(kept, scope.type)
    returns.drop_repeated(kept, known)
    block.inner = tree.join(table.unpack(kept))
    if block.inner[1] then
        block.inner[1].space = block.inner[1].space:gsub("^\n\n", "\n")
    end
end

function simplify(statement, scope)
    local first, known = statement[1], scope.known
    if first.text == "{" then
        simplify_block(first, scope)
        return statement
    elseif first.text == "if" then
        return simplify_if(statement, scope)
    elseif blocks.LOOPS[first.text] then
        return simplify_loop(statement, scope)
    elseif first.text == "do" then
        local body = simplify_body(tree.slice(statement, 2, #statement - 3), scope)
        local test = statement[#statement - 1]
        test.inner = fold(test.inner, known, "test")
        return tree.join(
            { first },
            body or blocks.empty_body(first),
            tree.slice(statement, #statement - 2)
        )
    elseif first.text == "return" then
        local use = scope.type == "bool" and "test" or "value"
        local value = fold(tree.slice(statement, 2, #statement - 1), known, use)
        return tree.join({ first }, value, { statement[#statement] })
    elseif blocks.JUMPS[first.text] or blocks.is_label(statement, 1) then
        return statement
    end
    return simplify_plain(statement, known)
end

---One round, after which there may be more to do.
---@param twigs Twig[] a function's definition; changed
---@param result_type string
---@param known Known
function statements.simplify(twigs, result_type, known)
    simplify_block(twigs[#twigs], { known = known, type = result_type })
    returns.drop_last(twigs[#twigs], known)
end

return statements
