-- The C that repeats for each task and hook. It alone names the user's functions, so all of its
-- local names carry the private prefix and cannot hide one.

local expression = require("c.expression")
local fragments = require("emit.fragments")
local plan = require("emit.plan")
local reserved = require("c.reserved")

local tasks = {}

---Fills in `$name` from `values`, after the template has been given the pool's prefix.
---@param pool Pool
---@param template string
---@param values? table<string, string>
---@return string
local function format(pool, template, values)
    return (
        fragments.rename(template, pool.name):gsub("%$(%a+)", function(key)
            return assert(values and values[key], key)
        end)
    )
end

---@param ctype string such as "int" or "char *"
---@param name string
---@return string
local function typed(ctype, name)
    return ctype .. (ctype:find("%*$") and "" or " ") .. name
end

---@param task Task
---@param show fun(parameter: Parameter): string
---@param separator string
---@return string
local function each_parameter(task, show, separator)
    local shown = {}
    for index, parameter in ipairs(task.parameters) do
        shown[index] = show(parameter)
    end
    return table.concat(shown, separator)
end

---@param task Task
---@param form "declaration"|"member"
---@return string
local function parameter_list(task, form)
    local list = each_parameter(task, function(parameter)
        return parameter[form]
    end, ", ")
    return list == "" and "void" or list
end

---@param pool Pool
---@param task Task
---@return string
function tasks.kind(pool, task)
    return (pool.name .. "_task_" .. task.name):upper()
end

---@param pool Pool
---@param task Task
---@return string
function tasks.constructor(pool, task)
    return pool.name .. "_task_" .. task.name
end

---@param pool Pool
---@param task Task
---@param parameter Parameter
---@return string
local function argument(pool, task, parameter)
    return ("%s__task->args.%s.%s"):format(pool.name, task.name, parameter.name)
end

---@param pool Pool
---@param task Task
---@param callee string
---@return string
local function call(pool, task, callee)
    local arguments = each_parameter(task, function(parameter)
        return argument(pool, task, parameter)
    end, #task.parameters > 2 and ",\n        " or ", ")
    return ("%s(%s)"):format(callee, arguments)
end

---@param hook string
---@return string result
---@return boolean takes_task
local function hook_shape(hook)
    local takes_task = not (hook:find("^on_thread") or hook == "on_terminated")
    return hook == "on_thread_start" and "int" or "void", takes_task
end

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
        local parameters = parameter_list(task, "declaration")
        if task.declare then
            declare(("%s(%s);"):format(typed(task.result or "void", task.callee), parameters))
        end
        if task.drop and not reserved.DROPS[task.drop] then
            declare(("void %s(%s);"):format(task.drop, parameters))
        end
    end
    for _, hook in ipairs(plan.hooks(pool)) do
        local result, takes_task = hook_shape(hook)
        local parameters = "pool_executor *pool" .. (takes_task and ", const pool_task *task" or "")
        declare(("%s %s(%s);"):format(result, pool.hooks[hook], format(pool, parameters)))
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
            name = tasks.constructor(pool, task),
            parameters = parameter_list(task, "member"),
            kind = tasks.kind(pool, task),
            assignments = assignments,
        }
    )
end

local FAILS = [[
static bool pool__fails_$name($parameters) {
$ignore    return $fails;
}

]]

local RUN = [[
$storage pool_state pool__do_$name(
    const pool_task *pool__task, pool_future *pool__future) {
$ignore$body}]]

local RETURNS_NOTHING = [[
    (void)pool__future;
    $call;
    return POOL_SUCCEEDED;
]]

local RETURNS = [[
    $variable = $call;
    if (pool__future)
        pool__future->result.$name = pool__result;
    return POOL_SUCCEEDED;
]]

local MAY_FAIL = [[
    errno = 0;
    $variable = $call;
    int pool__error = errno;
    bool pool__failed = pool__fails_$name($tested);
    if (pool__future) {
        pool__future->result.$name = pool__result;
        pool__future->error = pool__failed ? pool__error : 0;
    }
    return pool__failed ? POOL_FAILED : POOL_SUCCEEDED;
]]

---The function for a task's `fails` test, which gets the result and the parameters that it names.
---@param pool Pool
---@param task Task
---@return string definition
---@return string arguments
local function failure_test(pool, task)
    if not task.fails then
        return "", ""
    end
    local parameters = { typed(assert(task.result), "result") }
    local arguments = { pool.name .. "__result" }
    for _, parameter in ipairs(task.parameters) do
        if parameter.name ~= "result" and expression.uses(task.fails, parameter.name) then
            table.insert(parameters, parameter.member)
            table.insert(arguments, argument(pool, task, parameter))
        end
    end
    local definition = format(pool, FAILS, {
        name = task.name,
        parameters = table.concat(parameters, ", "),
        ignore = expression.uses(task.fails, "result") and "" or "    (void)result;\n",
        fails = task.fails,
    })
    return definition, table.concat(arguments, ", ")
end

---@param pool Pool
---@param task Task
---@return string
local function runner(pool, task)
    local test, tested = failure_test(pool, task)
    local body =
        format(pool, task.fails and MAY_FAIL or task.result and RETURNS or RETURNS_NOTHING, {
            name = task.name,
            variable = task.result and typed(task.result, pool.name .. "__result") or "",
            call = call(pool, task, task.callee),
            tested = tested,
        })
    -- Inlined into a join, one task's large frame would add to each level of another's recursion.
    local own_frame = pool.queue == "stealing" and #pool.tasks > 1
    return test
        .. format(pool, RUN, {
            storage = format(pool, own_frame and "POOL__OUT_OF_LINE static" or "static"),
            name = task.name,
            ignore = #task.parameters == 0 and format(pool, "    (void)pool__task;\n") or "",
            body = body,
        })
end

---@param pool Pool
---@return string
local function run_switch(pool)
    local cases = {}
    for index, task in ipairs(pool.tasks) do
        cases[index] = format(pool, "    $label\n        return pool__do_$name(task, future);\n", {
            label = index < #pool.tasks and ("case %s:"):format(tasks.kind(pool, task))
                or "default:",
            name = task.name,
        })
    end
    local body = ("    switch (task->kind) {\n%s    }\n"):format(table.concat(cases))
    if #cases == 1 then
        body = cases[1]:match("\n    (.*)")
    end
    local template =
        "static pool_state pool__call(const pool_task *task, pool_future *future) {\n$body}"
    return format(pool, template, { body = body })
end

---@param pool Pool
---@return string
local function drop_switch(pool)
    local cases = {}
    for _, task in ipairs(pool.tasks) do
        if task.drop then
            local case = "    case %s:\n        %s;\n        break;\n"
            cases[#cases + 1] = case:format(tasks.kind(pool, task), call(pool, task, task.drop))
        end
    end
    return format(
        pool,
        [[
static void pool__call_drop(const pool_task *pool__task) {
    switch (pool__task->kind) {
$cases    default:
        break;
    }
}]],
        { cases = table.concat(cases) }
    )
end

local POOL_HOOK = [[
static $result pool__$hook(pool_executor *pool__self) {
    $callee(pool__self);
}]]

local TASK_HOOK = [[
static $result pool__$hook(pool_executor *pool__self, const pool_task *pool__task) {
    $callee(pool__self, pool__task);
}]]

---@param pool Pool
---@param hook string
---@return string
local function hook_caller(pool, hook)
    local result, takes_task = hook_shape(hook)
    local callee = (result == "int" and "return " or "") .. pool.hooks[hook]
    local values = { result = result, hook = hook, callee = callee }
    return format(pool, takes_task and TASK_HOOK or POOL_HOOK, values)
end

---@param assembly Assembly
---@param pool Pool
function tasks.fill(assembly, pool)
    assembly:fill("user functions", user_functions(pool))
    for index, task in ipairs(pool.tasks) do
        assembly:fill("kinds", tasks.kind(pool, task) .. (index < #pool.tasks and "," or ""))
        if #task.parameters > 0 then
            local members = each_parameter(task, function(parameter)
                return ("    %s;\n"):format(parameter.member)
            end, "")
            assembly:fill("arguments", ("struct {\n%s} %s;"):format(members, task.name))
        end
        if task.result then
            assembly:fill("results", typed(task.result, task.name) .. ";")
        end
        assembly:fill("constructors", constructor(pool, task))
        assembly:fill("dispatch", runner(pool, task))
    end
    assembly:fill("dispatch", run_switch(pool))
    if plan.has_drop(pool) then
        assembly:fill("dispatch", drop_switch(pool))
    end
    for _, hook in ipairs(plan.hooks(pool)) do
        assembly:fill("dispatch", hook_caller(pool, hook))
    end
end

return tasks
