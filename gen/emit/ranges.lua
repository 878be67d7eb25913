-- The C that repeats for each `range` task: reading and setting its range, and its reduction.

local expression = require("c.expression")
local text = require("emit.text")

local ranges = {}

local format = text.format

local IS_INTEGER = [[
_Static_assert(($type)0.5 == 0 && sizeof($type) <= 8,
    "the range of task $name must be of an integer type of up to 64 bits");]]

local REDUCER = [[
static $declarator($left, $right) {
$ignore    return $reduce;
}]]

---A function that is one `switch` over the range tasks, or those with a reduction.
---@class Switch
---@field head string
---@field case string
---@field default string
---@field reduces? boolean

---@type Switch[]
local SWITCHES = {
    {
        head = [[
static bool pool__get_range(const pool_task *task, uint64_t *begin, uint64_t *length) {
    switch (task->kind) {
]],
        case = [[
        *begin = (uint64_t)$begin;
        *length = $end > $begin ? (uint64_t)$end - *begin : 0;
        return true;
]],
        default = "return false;",
    },
    {
        head = [[
static void pool__set_range(pool_task *pool__task, uint64_t pool__begin, uint64_t pool__end) {
    switch (pool__task->kind) {
]],
        case = [[
        pool__$begin = ($type)pool__begin;
        pool__$end = ($type)pool__end;
        break;
]],
        default = "break;",
    },
    {
        head = [[
static size_t pool__result_size(const pool_task *task) {
    switch (task->kind) {
]],
        case = "        return sizeof(((pool_future *)0)->result.$result);\n",
        default = "return 0;",
    },
    {
        reduces = true,
        head = [[
static bool pool__reduces(const pool_task *task) {
    switch (task->kind) {
]],
        case = "        return true;\n",
        default = "return false;",
    },
    {
        reduces = true,
        head = [[
/* Folds the results into the first. */
static void pool__reduce(const pool_task *pool__task, void *pool__results, size_t pool__count) {
    switch (pool__task->kind) {
]],
        case = [[
        for (size_t pool__i = 1; pool__i < pool__count; pool__i++) {
            $all = pool__results;
            pool__all[0] = pool__reduce_$name(pool__all[0], pool__all[pool__i]);
        }
        break;
]],
        default = "break;",
    },
}

---@param pool Pool
---@param task Task
---@return table<string, string>
local function values_of(pool, task)
    local first, second = task.parameters[1], task.parameters[2]
    return {
        name = task.name,
        result = task.result and task.name or pool.name .. "__none",
        all = task.result and text.typed(task.result, "*" .. pool.name .. "__all") or "",
        type = first.type,
        begin = ("task->args.%s.%s"):format(task.name, first.name),
        ["end"] = ("task->args.%s.%s"):format(task.name, second.name),
    }
end

---@param pool Pool
---@param switch Switch
---@return string
local function define(pool, switch)
    local parts = { format(pool, switch.head) }
    for _, task in ipairs(pool.tasks) do
        if task.range and (task.reduce or not switch.reduces) then
            table.insert(parts, ("    case %s:\n"):format(text.kind(pool, task)))
            table.insert(parts, format(pool, switch.case, values_of(pool, task)))
        end
    end
    table.insert(parts, format(pool, "    default:\n        " .. switch.default .. "\n    }\n}"))
    return table.concat(parts)
end

---@param pool Pool
---@param task Task
---@return string
local function reducer(pool, task)
    local result, reduce, ignore = assert(task.result), assert(task.reduce), ""
    for _, side in ipairs({ "left", "right" }) do
        ignore = ignore .. (expression.uses(reduce, side) and "" or "    (void)" .. side .. ";\n")
    end
    return format(pool, REDUCER, {
        declarator = text.typed(result, pool.name .. "__reduce_" .. task.name),
        left = text.typed(result, "left"),
        right = text.typed(result, "right"),
        ignore = ignore,
        reduce = reduce,
    })
end

---@param assembly Assembly
---@param pool Pool
---@param has Features
function ranges.fill(assembly, pool, has)
    for _, task in ipairs(pool.tasks) do
        if task.range then
            assembly:fill("ranges", format(pool, IS_INTEGER, values_of(pool, task)))
        end
        if task.reduce then
            assembly:fill("ranges", reducer(pool, task))
        end
    end
    for _, switch in ipairs(SWITCHES) do
        if has.LOOPS and (has.REDUCE or not switch.reduces) then
            assembly:fill("ranges", define(pool, switch))
        end
    end
end

return ranges
