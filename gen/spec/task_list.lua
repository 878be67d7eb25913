-- A spec's tasks: each prototype with its options.

local expression = require("c.expression")
local prototype = require("c.prototype")
local ranges = require("spec.ranges")
local settings = require("spec.settings")
local spelling = require("spelling")
local values = require("spec.values")

local task_list = {}

---@class DeclaredTask
---@field task Task
---@field prototype Prototype
---@field line integer

local MAX_MISTAKES = 8
local OPTIONS = { "drop", "fails", "declare", "range", "reduce", "blocking" }
local READERS = {
    drop = values.identifier,
    fails = expression.read_test,
    declare = values.boolean,
    range = values.boolean,
    reduce = expression.read_reduction,
    blocking = values.boolean,
}

---@param options table
---@return table<string, any> known by option
---@return string[] mistakes
local function sort_options(options)
    local known, mistakes = {}, {}
    for typed, value in pairs(options) do
        if #mistakes == MAX_MISTAKES then
            return {}, {
                "a task's options are drop, fails, declare, range, reduce and blocking; keep those",
            }
        end
        local option = type(typed) == "string" and spelling.fold(typed) or ""
        if not READERS[option] then
            local meant = spelling.nearest(option, OPTIONS)
            local fix = meant and "did you mean " .. meant .. "?"
                or "write drop = ..., fails, declare, range, reduce or blocking"
            table.insert(mistakes, ("unknown task option %s; %s"):format(spelling.show(typed), fix))
        elseif known[option] ~= nil then
            table.insert(mistakes, option .. " is given twice; keep one")
        else
            known[option] = value
        end
    end
    table.sort(mistakes)
    return known, mistakes
end

---@param entry TaskEntry
---@param report Report
---@return table<string, any> # the good ones
local function read_options(entry, report)
    if entry.options ~= nil and type(entry.options) ~= "table" then
        report:error(entry.line, 'task options go in braces: task "..." { drop = "forget" }')
        return {}
    end
    local options, mistakes = sort_options(entry.options or {})
    for _, mistake in ipairs(mistakes) do
        report:error(entry.line, mistake)
    end
    if options.reduce ~= nil and values.boolean(options.range or false) == false then
        report:error(entry.line, "reduce combines the pieces of a loop; add range = true")
    end
    for _, option in ipairs(OPTIONS) do
        if options[option] ~= nil then
            options[option] =
                settings.read_value(option, READERS[option], options[option], entry.line, report)
        end
    end
    return options
end

---@param entry TaskEntry
---@param report Report
---@return DeclaredTask?
local function read_task(entry, report)
    local parsed = settings.read_value("task", prototype.read, entry.prototype, entry.line, report)
    local options = read_options(entry, report)
    if not parsed then
        return nil
    end
    if options.fails and not parsed.result then
        local message =
            "%s returns void, so fails has no result to test; remove it, or return a value"
        report:error(entry.line, message:format(parsed.name))
    elseif options.fails and not expression.uses(options.fails, "result") then
        report:warning(
            entry.line,
            'fails does not test `result`; write a test such as "result < 0"'
        )
    end
    ---@type Task
    local task = {
        name = parsed.name,
        callee = parsed.name,
        result = parsed.result,
        parameters = parsed.parameters,
        tags = parsed.tags,
        drop = options.drop,
        fails = options.fails,
        declare = options.declare ~= false,
        range = options.range == true,
        reduce = options.reduce,
        blocking = options.blocking,
    }
    local problem = ranges.check_task(task, parsed)
    if problem then
        report:error(entry.line, problem)
    end
    return { task = task, prototype = parsed, line = entry.line }
end

---@param entries TaskEntry[]
---@param report Report
---@return DeclaredTask[] # those whose prototype could be read
function task_list.read(entries, report)
    local declared = {}
    for _, entry in ipairs(entries) do
        if report:is_full() then
            break
        end
        declared[#declared + 1] = read_task(entry, report)
    end
    return declared
end

---@param declared DeclaredTask[]
---@param pool_name string
---@return Task[] # the declared tasks, or the default one
function task_list.of_pool(declared, pool_name)
    local tasks = {}
    for i, each in ipairs(declared) do
        tasks[i] = each.task
    end
    tasks[1] = tasks[1]
        or {
            name = "run",
            callee = pool_name .. "_run",
            parameters = {
                { name = "arg", declaration = "void *arg", type = "void *", member = "void *arg" },
            },
            tags = {},
            declare = true,
            range = false,
        }
    return tasks
end

---@param tasks Task[]
---@param option "drop"|"fails"|"range"|"reduce"|"blocking"
---@return boolean # whether any of them has it
function task_list.some(tasks, option)
    for _, task in ipairs(tasks) do
        if task[option] then
            return true
        end
    end
    return false
end

return task_list
