-- Works out what it can of an expression, from the values that are known. What has an effect stays.

local tree = require("prune.tree")

local expressions = {}

---What holds wherever a name is used. A value is one that `is_value` takes.
---@class Known
---@field values table<string, string> of constants and variables
---@field numbers table<string, integer> of constants that keep their names
---@field ordinals table<string, integer> of the members of enums that are types
---@field fields table<string, string>
---@field results table<string, string> of functions that do nothing else; "" for a void one
---@field outcomes table<string, string> of functions that always give it, whatever else they do
---@field truths table<string, boolean> the functions that return a bool, and the variables that are
---@field unread table<string, boolean> variables, and as ".NAME" fields, whose stores can go
---@field is_pure fun(code: string): boolean whether it has no effect
---@field changes integer counts the folds

---@param is_pure fun(code: string): boolean
---@return Known # with nothing in it yet
function expressions.knowledge(is_pure)
    return {
        values = {},
        numbers = {},
        ordinals = {},
        fields = {},
        results = {},
        outcomes = {},
        truths = {},
        unread = {},
        is_pure = is_pure,
        changes = 0,
    }
end

---Whether only its truth matters, its value, or it is a term in arithmetic.
---@alias Use "test"|"value"|"term"

local RANKS = {}
for rank, operators in ipairs({
    ",",
    "? = += -= *= /= %= &= |= ^= <<= >>=",
    "||",
    "&&",
    "|",
    "^",
    "&",
    "== !=",
    "< > <= >=",
    "<< >>",
    "+ -",
    "* / %",
}) do
    for operator in operators:gmatch("%S+") do
        RANKS[operator] = rank
    end
end
local ALSO_UNARY = { ["+"] = true, ["-"] = true, ["*"] = true, ["&"] = true }
local LITERALS = { ["true"] = 1, ["false"] = 0, NULL = 0 }
-- What each comparison gives for less, equal and greater.
local COMPARISONS = {
    ["=="] = { false, true, false },
    ["!="] = { true, false, true },
    ["<"] = { true, false, false },
    ["<="] = { true, true, false },
    [">"] = { false, false, true },
    [">="] = { false, true, true },
}

---The operator that is applied last. As clang-format writes them, a binary one has space around it.
---@param twigs Twig[]
---@return integer? index
---@return string? operator
function expressions.root(twigs)
    local root, least = nil, math.huge
    for index = 2, #twigs - 1 do
        local text = twigs[index].text
        local rank = RANKS[text]
        if rank and (rank < least or (rank == least and rank ~= RANKS["="])) then
            if
                not ALSO_UNARY[text] or (twigs[index].space ~= "" and twigs[index + 1].space ~= "")
            then
                root, least = index, rank
            end
        end
    end
    return root, root and twigs[root].text
end

---@param operator string?
---@return boolean
function expressions.assigns(operator)
    return RANKS[operator] == RANKS["="] and operator ~= "?"
end

---Whether it is a constant that says as much as any name for it would, and so may take its place.
---@param text string?
---@param known Known
---@return boolean
function expressions.is_value(text, known)
    return (
        LITERALS[text]
        or known.ordinals[text]
        or text == "0"
        or (text or ""):find("^[%u%d_]+_FOREVER$")
    ) ~= nil
end

---@param twigs Twig[]
---@param known Known
---@return integer?
local function number_of(twigs, known)
    local text = #twigs == 1 and twigs[1].text or ""
    if text:find("^[%u%d_]+_FOREVER$") then
        return math.maxinteger
    end
    local is_decimal = text == "0" or text:find("^[1-9]%d*$")
    return LITERALS[text]
        or known.numbers[text]
        or known.ordinals[text]
        or is_decimal and math.tointeger(tonumber(text))
        or nil
end

---@param twigs Twig[]
---@param known Known
---@return boolean? # nil if it is not known
function expressions.truth(twigs, known)
    local number = number_of(twigs, known)
    return number and number ~= 0
end

---@param twigs Twig[]
---@return string? # the field, if they are all one access such as `a->b[c].field`
function expressions.field(twigs)
    local access = #twigs > 2 and twigs[#twigs - 1].text
    if (access ~= "->" and access ~= ".") or not twigs[1].text:find("^[%a_]") then
        return nil
    end
    for index = 2, #twigs do
        if twigs[index].space ~= "" or twigs[1].text == "sizeof" then
            return nil
        end
    end
    return twigs[#twigs].text
end

---@param twigs Twig[]
---@return Twig[] # in brackets, if they need them as an operand
function expressions.enclosed(twigs)
    if not expressions.root(twigs) then
        return twigs
    end
    return { { text = "(", space = "", inner = tree.after(twigs, ""), closer = ")" } }
end

---@param known Known
---@param twigs Twig[]|string|boolean what takes an expression's place
---@return Twig[]
local function folded(known, twigs)
    known.changes = known.changes + 1
    return type(twigs) == "table" and twigs or { { text = tostring(twigs), space = "" } }
end

---@type fun(twigs: Twig[], known: Known, use: Use): Twig[]
local fold

---@param group Twig changed
---@param known Known
local function fold_list(group, known)
    local was_empty = not group.inner[1]
    group.inner = tree.map(group.inner, ",", function(part)
        local is_designated = part[4] and part[1].text == "." and part[3].text == "="
        part = expressions.fold(part, known, group.text == "[" and "term" or "value")
        if is_designated and known.unread["." .. part[2].text] then
            if known.is_pure(tree.code(tree.slice(part, 4))) then
                known.changes = known.changes + 1
                return nil
            end
        end
        return part
    end)
    if not (was_empty or group.inner[1]) then
        group.inner = folded(known, "0")
    end
end

---Folds what is in brackets, but for the arguments of macros, which may be names of any kind.
---@param twigs Twig[] changed
---@param known Known
---@return Twig[] twigs
local function fold_inside(twigs, known)
    for index, twig in ipairs(twigs) do
        local before = index > 1 and twigs[index - 1].text or ""
        local is_macro = before == "sizeof" or before == "offsetof" or before:find("^%u[%u%d_]*$")
        if twig.text == "(" and not before:find("^[%w_]") then
            twig.inner = twig.inner[1] and expressions.fold(twig.inner, known, "term") or {}
        elseif twig.inner and not is_macro then
            fold_list(twig, known)
        end
    end
    return twigs
end

---@param twigs Twig[] with no binary operator
---@param known Known
---@param use Use
---@return Twig[]
local function fold_operand(twigs, known, use)
    local first, changes = twigs[1], known.changes
    if first.text == "!" then
        local operand = fold(tree.slice(twigs, 2), known, "test")
        local truth = expressions.truth(operand, known)
        return truth == nil and tree.join({ first }, operand) or folded(known, not truth)
    elseif first.text == "(" and #twigs == 1 then
        first.inner = fold(first.inner, known, use)
        return known.changes > changes and not expressions.root(first.inner) and first.inner
            or twigs
    end
    fold_inside(twigs, known)
    local is_call = #twigs == 2 and twigs[2].text == "("
    local value = #twigs == 1 and known.values[first.text]
        or is_call and (known.results[first.text] or known.values[tree.code(twigs)])
        or known.fields[expressions.field(twigs)]
    local fits = value and value ~= "" and (value ~= "NULL" or use ~= "term")
    return fits and known.is_pure(tree.code(twigs)) and folded(known, value) or twigs
end

---@param twigs Twig[]
---@return boolean # whether its operator makes it 0 or 1
function expressions.is_truth(twigs)
    local _, operator =
        expressions.root(twigs[1].text == "(" and #twigs == 1 and twigs[1].inner or twigs)
    return COMPARISONS[operator] ~= nil
        or operator == "&&"
        or operator == "||"
        or (not operator and twigs[1].text == "!")
end

---@param twigs Twig[] all that is left of an && or an ||
---@param known Known
---@param use Use
---@return Twig[]
local function as_truth(twigs, known, use)
    local is_bool = known.truths[twigs[1].text] and not expressions.root(twigs)
    if use == "test" or is_bool or expressions.is_truth(twigs) then
        return twigs
    elseif #twigs == 1 and LITERALS[twigs[1].text] then
        return { { text = tostring(twigs[1].text == "true"), space = "" } }
    end
    return tree.join(tree.parse("(bool)"), tree.after(expressions.enclosed(twigs), ""))
end

---@param left Twig[]
---@param operator string
---@param right Twig[]
---@param known Known
---@param use Use
---@return Twig[]|boolean|nil # nil if it stays
local function combine(left, operator, right, known, use)
    local one, other = number_of(left, known), number_of(right, known)
    if operator == "&&" or operator == "||" then
        local decisive = operator == "||"
        if one and (one ~= 0) == decisive then
            return decisive
        elseif one or (other and (other ~= 0) ~= decisive) then
            return as_truth(one and right or left, known, use)
        elseif other and known.is_pure(tree.code(left)) then
            return decisive
        end
    elseif COMPARISONS[operator] and one and other then
        return COMPARISONS[operator][one < other and 1 or one == other and 2 or 3]
    elseif RANKS[operator] == RANKS["=="] and (one or other) == 0 then
        local code = tree.code(one and right or left)
        if code:find("^&") and known.is_pure(code) then -- an address is never NULL
            return operator == "!="
        end
    elseif operator == "<" and one == math.maxinteger and known.is_pure(tree.code(right)) then
        return false
    elseif operator == "+" or operator == "|" or operator == "-" then
        -- A zero with a name says something, so only a bare one goes.
        local zero = (other == 0 and right or left)[1].text
        local is_named = known.numbers[zero] or known.ordinals[zero]
        return not is_named and (other == 0 and left or one == 0 and operator ~= "-" and right)
            or nil
    end
    return nil
end

---@param twigs Twig[]
---@param at integer of the ?
---@param known Known
---@param use Use
---@return Twig[]
local function fold_choice(twigs, at, known, use)
    local colon, depth = at, 1
    while depth > 0 do
        colon = colon + 1
        depth = depth + (twigs[colon].text == "?" and 1 or twigs[colon].text == ":" and -1 or 0)
    end
    local test = fold(tree.slice(twigs, 1, at - 1), known, "test")
    local yes = fold(tree.slice(twigs, at + 1, colon - 1), known, use)
    local no = fold(tree.slice(twigs, colon + 1), known, use)
    local truth = expressions.truth(test, known)
    if
        truth == nil and not (tree.code(yes) == tree.code(no) and known.is_pure(tree.code(test)))
    then
        return tree.join(test, { twigs[at] }, yes, { twigs[colon] }, no)
    end
    return folded(known, truth and yes or no)
end

---In arithmetic that stays, a name reads better than 0 or true, and draws no warning.
---@param original Twig[]
---@param result Twig[] of folding it
---@return Twig[]
local function name_or(original, result)
    local is_name = #original == 1 and not original[1].inner or expressions.field(original)
    local is_literal = #result == 1 and (LITERALS[result[1].text] or result[1].text == "0")
    return is_name and is_literal and original or result
end

---@param twigs Twig[]
---@param at integer of the operator
---@param known Known
---@param use Use
---@return Twig[]
local function fold_binary(twigs, at, known, use)
    local operator = twigs[at].text
    local left, right = tree.slice(twigs, 1, at - 1), tree.slice(twigs, at + 1)
    if expressions.assigns(operator) then
        local is_truth = (left[1].text == "bool" and #left == 2)
            or (#left == 1 and known.truths[left[1].text])
        right = expressions.fold(right, known, is_truth and "test" or "value")
        return tree.join(fold_inside(left, known), { twigs[at] }, right)
    end
    local inner_use = (operator == "&&" or operator == "||") and "test"
        or RANKS[operator] == RANKS["=="] and "value"
        or "term"
    local one, other = fold(left, known, inner_use), fold(right, known, inner_use)
    local result = combine(one, operator, other, known, use)
    local is_arithmetic = inner_use == "term"
    left = is_arithmetic and name_or(left, one) or one
    right = is_arithmetic and operator ~= ">" and name_or(right, other) or other
    return result == nil and tree.join(left, { twigs[at] }, right) or folded(known, result or false)
end

function fold(twigs, known, use)
    local space, at, operator = twigs[1].space, expressions.root(twigs)
    if not at then
        return tree.after(fold_operand(twigs, known, use), space)
    end
    return tree.after(
        (operator == "?" and fold_choice or fold_binary)(twigs, at, known, use),
        space
    )
end

---@param twigs Twig[] a whole expression, or none; they may be changed
---@param known Known
---@param use Use
---@return Twig[]
function expressions.fold(twigs, known, use)
    local changes = known.changes
    local result = twigs[1] and fold(twigs, known, use) or twigs
    if known.changes > changes and #result == 1 and result[1].text == "(" then
        local _, operator = expressions.root(result[1].inner)
        if operator ~= "," and not expressions.assigns(operator) then
            return tree.after(result[1].inner, result[1].space)
        end
    end
    return result
end

---@param twigs Twig[] an expression whose value is not needed
---@param space string
---@param known Known
---@return Twig[]? # a statement for what it does, if anything
function expressions.effect(twigs, space, known)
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

return expressions
