-- Checks a task's `range` and `reduce` against its prototype.

local ctype = require("c.types")
local expression = require("c.expression")

local ranges = {}

---@param type CType
---@return string? # what it is, if it cannot count; only the C compiler can see through a typedef
local function other_than_integer(type)
    local words = " " .. type.base .. " "
    return #type.derivations > 0 and "a pointer"
        or (words:find(" float ") or words:find(" double ")) and "floating-point"
        or words:find(" __int128 ") and "wider than 64 bits"
        or words:match("^ bool ") and "a bool"
        or words:match("^ struct ") and "a struct"
        or words:match("^ union ") and "a union"
        or nil
end

---@param parsed Prototype
---@return string?
local function range_problem(parsed)
    local fix = ("start %s's parameters with size_t begin, size_t end"):format(parsed.name)
    if #parsed.parameters < 2 then
        return "range needs two parameters; " .. fix
    end
    local types = { table.unpack(parsed.types, 2, 3) }
    for i, type in ipairs(types) do
        local kind = other_than_integer(type)
        if kind then
            local message = "range needs two integers first, and %s is %s; %s"
            return message:format(parsed.parameters[i].name, kind, fix)
        end
    end
    if ctype.canonical(types[1].base) ~= ctype.canonical(types[2].base) then
        local message = "range needs one type for both ends, not %s and %s; make them the same"
        return message:format(types[1].base, types[2].base)
    end
end

---@param task Task
---@return string?
local function reduce_problem(task)
    if not task.result then
        local message = "%s returns void, so reduce has nothing to combine; "
        return message:format(task.name) .. "remove it, or return a value"
    end
    for _, parameter in ipairs(task.parameters) do
        local name = parameter.name
        if name ~= "left" and name ~= "right" and expression.reads(task.reduce, name) then
            local message = "reduce cannot see the parameter %s; "
            return message:format(name) .. "put what it needs in the result, and use left and right"
        end
    end
    if not (expression.uses(task.reduce, "left") or expression.uses(task.reduce, "right")) then
        return 'reduce must combine `left` and `right`, as in "left + right" or "fmax(left, right)"'
    end
end

---@param task Task
---@param parsed Prototype
---@return string? problem
function ranges.check_task(task, parsed)
    return task.range and range_problem(parsed) or task.reduce and reduce_problem(task) or nil
end

return ranges
