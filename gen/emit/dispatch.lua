-- The C that calls the user's functions. All of its local names carry the private prefix, so they
-- cannot hide one.

local expression = require("c.expression")
local features = require("emit.features")
local library = require("emit.library")
local text = require("emit.text")

local dispatch = {}

local format, typed = text.format, text.typed

local FAILS = [[
static bool pool__fails_$name($parameters) {
$ignore    return $fails;
}

]]

local RUN = [[
$storage pool_state pool__do_$name(const pool_task *pool__task$future) {
$body}]]

local RETURNS_NOTHING = [[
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
$restore    return pool__failed ? POOL_FAILED : POOL_SUCCEEDED;
]]

-- In a pool with no futures.
local RETURNS_IN_VAIN = [[
    $variable = $call;
    (void)pool__result;
    return POOL_SUCCEEDED;
]]

local MAY_FAIL_IN_VAIN = [[
    errno = 0;
    $variable = $call;
    return pool__fails_$name($tested) ? POOL_FAILED : POOL_SUCCEEDED;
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
            table.insert(arguments, text.argument(pool, task, parameter))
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
---@param has Features
---@return string
local function runner(pool, task, has)
    local test, tested = failure_test(pool, task)
    local template = task.fails and (has.FUTURES and MAY_FAIL or MAY_FAIL_IN_VAIN)
        or task.result and (has.FUTURES and RETURNS or RETURNS_IN_VAIN)
        or RETURNS_NOTHING
    local body = format(pool, template, {
        name = task.name,
        variable = task.result and typed(task.result, pool.name .. "__result") or "",
        call = text.call(pool, task, task.callee),
        tested = tested,
        -- For the group, since a member need not have a future.
        restore = has.GROUPS and format(pool, "    errno = pool__error;\n") or "",
    })
    -- Inlined into a join, one task's large frame would add to each level of another's recursion.
    local own_frame = pool.queue == "stealing" and #pool.tasks > 1
    return test
        .. format(pool, RUN, {
            storage = format(pool, own_frame and "POOL__OUT_OF_LINE static" or "static"),
            name = task.name,
            future = has.FUTURES and task.result and format(pool, ", pool_future *pool__future")
                or "",
            body = body,
        })
end

---@param pool Pool
---@param has Features
---@return string
local function run_switch(pool, has)
    local cases = {}
    for index, task in ipairs(pool.tasks) do
        cases[index] = format(pool, "    $label\n        return pool__do_$name(task$future);\n", {
            future = has.FUTURES and task.result and ", future" or "",
            label = index < #pool.tasks and ("case %s:"):format(text.kind(pool, task))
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
            cases[#cases + 1] = case:format(text.kind(pool, task), text.call(pool, task, task.drop))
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

local SUBJECT_HOOK = [[
static $result pool__$hook(pool_executor *pool__self, $type *pool__subject) {
    $callee(pool__self, pool__subject);
}]]

local ALLOCATOR = [[
static void *pool__call_allocate(void *pool__context, size_t pool__size, size_t pool__alignment) {
    return $allocate(pool__context, pool__size, pool__alignment);
}

static void pool__call_deallocate(void *pool__context, void *pool__memory, size_t pool__size) {
    $deallocate(pool__context, pool__memory, pool__size);
}]]

---@param pool Pool
---@param hook Hook
---@return string
local function hook_caller(pool, hook)
    local callee = (hook.result == "int" and "return " or "") .. pool.hooks[hook.name]
    local values = { result = hook.result, hook = hook.name, callee = callee }
    values.type = hook.subject and (hook.qualifier or "") .. pool.name .. "_" .. hook.subject
    return format(pool, hook.subject and SUBJECT_HOOK or POOL_HOOK, values)
end

---@param assembly Assembly
---@param pool Pool
---@param has Features
function dispatch.fill(assembly, pool, has)
    for _, task in ipairs(pool.tasks) do
        assembly:fill("dispatch", runner(pool, task, has))
        local member = #task.parameters > 0 and task.name or pool.name .. "__none"
        assembly:fill("task sizes", format(pool, "POOL__SIZE_WITH($name),", { name = member }))
        if has.BLOCKING then
            assembly:fill(
                "blocking kinds",
                ("%s, /* %s */"):format(task.blocking == true, task.name)
            )
        end
        if has.TASK_NAMES then
            assembly:fill("task names", ('"%s",'):format(task.name))
        end
    end
    for _, header in ipairs(library.headers(pool)) do
        assembly:fill("expression includes", ("#include <%s>"):format(header))
    end
    assembly:fill("dispatch", run_switch(pool, has), true)
    if has.DROP then
        local hole = library.has_drop(pool) and "library drops" or "dispatch"
        assembly:fill(hole, drop_switch(pool))
    end
    for _, hook in ipairs(features.hooks(pool)) do
        assembly:fill("dispatch", hook_caller(pool, hook))
    end
    if has.ALLOCATOR then
        local names = { allocate = pool.allocate, deallocate = pool.deallocate }
        assembly:fill("dispatch", format(pool, ALLOCATOR, names))
    end
end

return dispatch
