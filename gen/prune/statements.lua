-- Takes out of a function the statements that can never run, or that do nothing.

local expressions = require("prune.expressions")
local tree = require("prune.tree")
local usage = require("prune.usage")

local statements = {}

---@alias Statement Twig[]

local LOOPS = { ["for"] = true, ["while"] = true, switch = true }
local JUMPS = { ["return"] = true, ["break"] = true, continue = true, ["goto"] = true }
local NOT_A_PLAIN_TYPE = { static = true, volatile = true, case = true, ["do"] = true }
local STEPS = { ["++"] = true, ["--"] = true }
local IDLE_STEPS = { ["+="] = true, ["-="] = true, ["|="] = true, ["^="] = true }

---@param twigs Twig[]
---@param index integer
---@return boolean
local function is_label(twigs, index)
    return twigs[index].text == "case" or (twigs[index + 1] or {}).text == ":"
end

---@param twigs Twig[]
---@param index integer of a statement's first token
---@return integer # of its last
local function end_of(twigs, index)
    local word = twigs[index].text
    if word == "{" then
        return index
    elseif word == "if" then
        local last = end_of(twigs, index + 2)
        return (twigs[last + 1] or {}).text == "else" and end_of(twigs, last + 2) or last
    elseif LOOPS[word] then
        return end_of(twigs, index + 2)
    elseif word == "do" then
        return end_of(twigs, index + 1) + 3
    end
    local stop = is_label(twigs, index) and ":" or ";"
    while twigs[index].text ~= stop do
        index = index + 1
    end
    return index
end

---@param twigs Twig[]
---@return Statement[]
local function split(twigs)
    local list, index = {}, 1
    while twigs[index] do
        local last = end_of(twigs, index)
        list[#list + 1], index = tree.slice(twigs, index, last), last + 1
    end
    return list
end

---@param twigs Twig[] changed
local function outdent(twigs)
    for _, twig in ipairs(twigs) do
        twig.space = twig.space:gsub("\n    ", "\n")
        if twig.inner then
            twig.closer = twig.closer:gsub("\n    ", "\n")
            outdent(twig.inner)
        end
    end
end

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

---@param twigs Twig[] an expression whose value is not needed
---@param space string
---@param known Known
---@return Statement? # for what it does, if anything
local function effect_of(twigs, space, known)
    local code = tree.code(twigs)
    known.changes = known.changes + 1
    if known.is_pure(code) then
        return nil
    elseif
        not (code:find("^[%w_]+%b()$") or expressions.assigns(select(2, expressions.root(twigs))))
    then
        twigs = tree.join(tree.parse("(void)"), tree.after(expressions.enclosed(twigs), ""))
    end
    return tree.after(tree.join(twigs, tree.parse(";")), space)
end

---@param target Twig[] the left of an assignment
---@return string? # the variable that it declares
local function declared(target)
    local first, second = target[1].text, (target[2] or {}).text
    local is_other = JUMPS[first] or NOT_A_PLAIN_TYPE[first] or second == "(" or second == "->"
    return not is_other and tree.code(target):match("^[%a_][%w_ ]* %**([%w_]+)$") or nil
end

---@param statement Statement an expression or a declaration
---@param known Known
---@return Statement?
local function simplify_plain(statement, known)
    local space, changes = statement[1].space, known.changes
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
            return effect_of(value, space, known)
        end
    elseif
        (#twigs == 2 and twigs[2].text == "(" and known.results[twigs[1].text])
        or (known.changes > changes and #twigs == 1)
    then
        if known.is_pure(tree.code(twigs)) then
            return effect_of(twigs, space, known)
        end
    end
    return tree.join(twigs, { statement[#statement] })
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

---@param keyword Twig
---@return Statement
local function empty_body(keyword)
    return tree.parse((" {\n%s}"):format(keyword.space:match("[^\n]*$")))
end

---@param body Statement
---@param keyword Twig that it follows
---@return Statement # without its braces, if they hold one plain statement on one line
local function unbraced(body, keyword)
    local inner = body[1].text == "{" and body[1].inner or {}
    local text = tree.text(inner)
    local is_plain = text:find("^\n[^\n{]*$") and end_of(inner, 1) == #inner
    return is_plain and keyword.space:find("\n") and not text:find("^%s*if ") and inner or body
end

---@param statement Statement
---@param scope FunctionScope
---@return Statement?
local function simplify_if(statement, scope)
    local known, keyword, test = scope.known, statement[1], statement[2]
    local last = end_of(statement, 3)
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
            outdent(taken)
        end
        local has_comment = taken and taken[1].space:find("/*", 1, true)
        return taken and (has_comment and taken or tree.after(taken, keyword.space))
    elseif not yes and not no then
        return effect_of(test.inner, keyword.space, known)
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
    return tree.join({ keyword, test }, known.changes > changes and unbraced(yes, keyword) or yes)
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
    return tree.join({ keyword, head }, body or empty_body(keyword))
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

---Learns the value of a variable that never changes, and whether anything reads it.
---@param statement Statement
---@param rest Statement[] what follows it in its block
---@param scope FunctionScope
---@return Statement? # what is left of it
local function settle_variable(statement, rest, scope)
    local known, twigs = scope.known, tree.slice(statement, 1, #statement - 1)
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
    if not expressions.is_value(code) and is_plainly_read(following, name) then
        known.values[name], known.unread[name] = nil, false
        return statement
    end
    local later = usage.of(";\n" .. tree.text(following))
    if not (later.read[name] or later.writes[name]) then
        local is_list = value[1] and value[1].text == "{"
        if is_list and not known.is_pure(tree.code(value)) then
            return statement
        end
        return effect_of(value[1] and value or tree.parse("0"), statement[1].space, known)
    end
    known.values[name] = expressions.is_value(code) and not later.writes[name] and code or nil
    known.unread[name] = not later.read[name]
    return statement
end

---@param block Twig
---@param rest Statement[]
---@return boolean # whether one of its own variables has a name that is used after it
local function would_clash(block, rest)
    local later = usage.of(tree.text(tree.join(table.unpack(rest)))).words
    for _, statement in ipairs(split(block.inner)) do
        local name = tree.code(statement):match("^[%w_ ]+ %**([%w_]+) ?[=;[]")
        if later[name] and not JUMPS[statement[1].text] then
            return true
        end
    end
    return false
end

---Makes `int x = f(); return x;` one statement.
---@param kept Statement[] changed
---@param scope FunctionScope
local function return_directly(kept, scope)
    local name = kept[2]
        and #kept[#kept] == 3
        and tree.code(kept[#kept]):match("^return ([%a_][%w_]*);$")
    local declaration = kept[#kept - 1]
    local at, operator = expressions.root(name and declaration or {})
    if not at or operator ~= "=" or declaration[at + 1].text == "{" then
        return
    end
    local type, variable = tree.code(tree.slice(declaration, 1, at - 1)):match("^(.-) ?([%w_]+)$")
    if type == scope.type and variable == name then
        local keyword = { text = "return", space = declaration[1].space }
        kept[#kept] = nil
        kept[#kept] = tree.join({ keyword }, tree.after(tree.slice(declaration, at + 1), " "))
    end
end

---Drops the first of `if (x) return y; return y;`.
---@param kept Statement[] changed
---@param known Known
local function return_once(kept, known)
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

---@param block Twig changed
---@param scope FunctionScope
local function simplify_block(block, scope)
    local known, list, kept, is_reached = scope.known, split(block.inner), {}, true
    local values, truths, unread = known.values, known.truths, known.unread
    known.truths = setmetatable({}, { __index = truths })
    known.values = setmetatable({}, { __index = values })
    known.unread = setmetatable({}, { __index = unread })
    for index, original in ipairs(list) do
        is_reached = is_reached or is_label(original, 1)
        local was_block, rest = original[1].text == "{", tree.slice(list, index + 1)
        local statement = is_reached and simplify(original, scope) or nil
        statement = statement and settle_variable(statement, rest, scope)
        local parts = { statement }
        if
            statement
            and statement[1].text == "{"
            and not was_block
            and not would_clash(statement[1], rest)
        then
            outdent(statement[1].inner)
            parts = split(statement[1].inner)
        end
        table.move(parts, 1, #parts, #kept + 1, kept)
        is_reached = is_reached and not (parts[1] and JUMPS[parts[#parts][1].text])
        if not parts[1] and kept[1] and is_label(kept[#kept], 1) and not rest[1] then
            kept[#kept + 1] = tree.parse(original[1].space:match("\n? *$") .. "break;")
        end
    end
    known.values, known.truths, known.unread = values, truths, unread
    return_directly(kept, scope)
    return_once(kept, known)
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
    elseif LOOPS[first.text] then
        return simplify_loop(statement, scope)
    elseif first.text == "do" then
        local body = simplify_body(tree.slice(statement, 2, #statement - 3), scope)
        local test = statement[#statement - 1]
        test.inner = fold(test.inner, known, "test")
        return tree.join(
            { first },
            body or empty_body(first),
            tree.slice(statement, #statement - 2)
        )
    elseif first.text == "return" then
        local use = scope.type == "bool" and "test" or "value"
        local value = fold(tree.slice(statement, 2, #statement - 1), known, use)
        return tree.join({ first }, value, { statement[#statement] })
    elseif JUMPS[first.text] or is_label(statement, 1) then
        return statement
    end
    return simplify_plain(statement, known)
end

---Drops a `return;`, or an `if` that has nothing else, from the end of a function.
---@param body Twig changed
---@param known Known
local function trim_end(body, known)
    local list = split(body.inner)
    local last = list[#list] or {}
    local code = last[2] and last[#last - 1].text == "return" and tree.code(last) or ""
    local test = code:match("^if (%b()) return;$")
    if
        (code == "return;" or (test and known.is_pure(test)))
        and not (list[2] and is_label(list[#list - 1], 1))
    then
        body.inner = tree.slice(body.inner, 1, #body.inner - #list[#list])
    end
end

---One round, after which there may be more to do.
---@param twigs Twig[] a function's definition; changed
---@param result_type string
---@param known Known
function statements.simplify(twigs, result_type, known)
    simplify_block(twigs[#twigs], { known = known, type = result_type })
    trim_end(twigs[#twigs], known)
end

return statements
