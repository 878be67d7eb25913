-- The part of the header that repeats for each task and hook.

local features = require("emit.features")
local reserved = require("c.reserved")
local text = require("emit.text")

local declarations = {}

local each_parameter, format, typed = text.each_parameter, text.format, text.typed

---@param pool Pool
---@return string
local function user_functions(pool)
    local lines, seen = {}, {}
    ---@param line string
    local function declare(line)
        lines[#lines + 1] = not seen[line] and line or nil
        seen[line] = true
    end
    for _, task in ipairs(pool.tasks) do
        for _, tag in ipairs(task.tags) do
            if not tag:find("^enum ") then -- an enum cannot be declared ahead
                declare(tag .. ";")
            end
        end
    end
    declare("/* Yours to define. */")
    for _, task in ipairs(pool.tasks) do
        local parameters = text.parameter_list(task, "declaration")
        if task.declare then
            -- In brackets, so that a function-like macro of the same name does not expand.
            local name = "(" .. task.callee .. ")"
            declare(("%s(%s);"):format(typed(task.result or "void", name), parameters))
        end
        if task.drop and not reserved.DROPS[task.drop] then
            declare(("void (%s)(%s);"):format(task.drop, parameters))
        end
    end
    for _, hook in ipairs(features.hooks(pool)) do
        local subject = hook.subject
            and (", %spool_%s *%s"):format(hook.qualifier or "", hook.subject, hook.subject)
        local parameters = format(pool, "pool_executor *pool" .. (subject or ""))
        declare(("%s %s(%s);"):format(hook.result, pool.hooks[hook.name], parameters))
    end
    if pool.allocate then
        declare(("void *%s(void *context, size_t size, size_t alignment);"):format(pool.allocate))
        declare(("void %s(void *context, void *memory, size_t size);"):format(pool.deallocate))
    end
    if lines[#lines]:find("^/%*") then
        lines[#lines] = nil
    end
    return table.concat(lines, "\n")
end

---@param pool Pool
---@param task Task
---@return string
local function constructor(pool, task)
    local assignments = each_parameter(task, function(parameter)
        local values = { task = task.name, name = parameter.name }
        return format(pool, "    pool__task.args.$task.$name = $name;\n", values)
    end, "")
    if assignments == "" then
        assignments = format(pool, "    pool__task.args.pool__none = 0;\n")
    end
    local is_timed = pool.metrics or pool.trace or pool.max_wait
    local ties = (pool.groups and "    pool__task.group = NULL;\n" or "")
        .. (pool.lanes and "    pool__task.lane = NULL;\n" or "")
        .. (is_timed and "    pool__task.pool__waits_since = 0;\n" or "")
    -- Field by field: after an initializer, gcc keeps dead copies of the task in a fork.
    return format(
        pool,
        [[
static inline pool_task $name($parameters) {
    pool_task pool__task;
    pool__task.kind = $kind;
    pool__task.priority = 0;
$assignments    return pool__task;
}]],
        {
            name = text.constructor(pool, task),
            parameters = text.parameter_list(task, "member"),
            kind = text.kind(pool, task),
            assignments = format(pool, ties) .. assignments,
        }
    )
end

---@param assembly Assembly
---@param pool Pool
function declarations.fill(assembly, pool)
    assembly:fill("user functions", user_functions(pool))
    for index, task in ipairs(pool.tasks) do
        assembly:fill("kinds", text.kind(pool, task) .. (index < #pool.tasks and "," or ""))
        if #task.parameters > 0 then
            local members = each_parameter(task, function(parameter)
                return ("    %s;\n"):format(parameter.member)
            end, "")
            assembly:fill("arguments", ("struct {\n%s} %s;"):format(members, task.name))
        elseif task.name:find("%u") then
            local member = "char pool__none_$name; /* tells a debugger the name's case */"
            assembly:fill("arguments", format(pool, member, { name = task.name }))
        end
        if task.result then
            assembly:fill("results", typed(task.result, task.name) .. ";")
        end
        assembly:fill("constructors", constructor(pool, task))
    end
end

return declarations
