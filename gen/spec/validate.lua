-- Second pass: makes a Pool of a loaded spec, with every default filled in, or says why it cannot.

local keys = require("spec.keys")
local names = require("spec.names")
local presets = require("spec.presets")
local rules = require("spec.rules")
local settings = require("spec.settings")
local sizes = require("spec.sizes")
local task_list = require("spec.task_list")

local validate = {}

---@type PresetRules
local NO_PRESET = { defaults = {}, locked = {} }

---@param value table<string, any> what the spec sets
---@param preset PresetRules
---@return table<string, any> # by key
local function with_defaults(value, preset)
    local filled = {}
    for _, key in ipairs(keys.ALL) do
        filled[key.name] = key.default
    end
    for _, layer in ipairs({ preset.defaults, value }) do
        for key, setting in pairs(layer) do
            filled[key] = setting
        end
    end
    filled.max_size = filled.max_size or sizes.at_least_one(filled.core_size)
    if filled.queue == "linked" then
        filled.queue = filled.capacity and "bounded" or "unbounded"
    end
    filled.queue = filled.queue
        or (filled.capacity and "bounded")
        or (filled.max_wait and "unbounded")
    filled.timers = filled.timers or filled.queue == "delay"
    return filled
end

---@param given Settings
---@param declared DeclaredTask[]
---@return PresetRules
local function preset_for(given, declared)
    local preset = presets[given.value.preset] or NO_PRESET
    for _, each in ipairs(declared) do
        if each.task.blocking and preset.locked_with_blocking then
            local locked = preset.locked_with_blocking
            return { defaults = preset.defaults, locked = locked, needs_core = preset.needs_core }
        end
    end
    return preset
end

---Takes out the settings that contradict the preset, which the spec may repeat but not change.
---@param given Settings
---@param preset PresetRules
---@param report Report
local function enforce(given, preset, report)
    for _, key in ipairs(preset.locked) do
        local value = given.value[key]
        given.value[key] = nil
        local fixed = with_defaults(given.value, preset)[key]
        if value == fixed or (type(value) == "table" and sizes.equal(value, fixed)) then
            given.value[key] = value
        elseif value ~= nil then
            local message =
                '%s cannot be changed under preset "%s"; remove it, or remove the preset'
            report:error(given.place[key], message:format(key, given.value.preset))
        end
    end
    if preset.needs_core and given.value.core_size and given.value.core_size.count == 0 then
        local message = 'core_size must be at least 1 under preset "%s"; raise it'
        report:error(given.place.core_size, message:format(given.value.preset))
        given.value.core_size = nil
    end
end

---@param given Settings
---@return table<string, boolean> # keys whose value is unknown because of an earlier error
local function wrong_keys(given)
    local wrong = {}
    for key in pairs(given.place) do
        wrong[key] = given.value[key] == nil
    end
    if wrong.preset then
        wrong.core_size, wrong.max_size, wrong.queue = true, true, true
    end
    if (wrong.capacity or wrong.max_wait) and (given.value.queue or "linked") == "linked" then
        wrong.queue = true
    end
    return wrong
end

---@param filled table<string, any>
---@param name string
---@param tasks Task[]
---@return Pool
local function assemble(filled, name, tasks)
    local pool = { name = name, hooks = {}, tasks = tasks }
    for _, key in ipairs(keys.ALL) do
        if key.hook then
            pool.hooks[key.name] = filled[key.name]
        elseif key.name ~= "name" and key.name ~= "include" then
            pool[key.name] = filled[key.name]
        end
    end
    pool.trace = pool.trace or nil
    pool.includes = filled.include or {}
    pool.thread_name = pool.thread_name or name
    pool.queue = pool.queue or "unbounded" -- only after an error, so that the other checks can run
    return pool
end

---Notes which sizes the options of a `configurable` pool may change.
---@param pool Pool
---@param given Settings
---@param preset PresetRules
local function note_freedom(pool, given, preset)
    pool.locked = {}
    for _, key in ipairs(preset.locked) do
        pool.locked[key] = true
    end
    pool.max_follows_core = not preset.defaults.max_size
        and (pool.locked.max_size or not given.value.max_size)
end

---@param spec Spec
---@param taken table<string, string> the paths of this run's earlier specs, by pool name; updated
---@param report Report
---@return Pool? # nil if the report has an error
function validate.spec(spec, taken, report)
    local given = settings.read(spec, report)
    local errors_before_tasks = report.errors
    local declared = task_list.read(spec.tasks, report)
    local tasks_are_wrong = report.errors > errors_before_tasks
    settings.report_unset(spec, report)
    if not spec.complete or report:is_full() then
        return nil
    end

    local preset = preset_for(given, declared)
    enforce(given, preset, report)
    local filled, wrong = with_defaults(given.value, preset), wrong_keys(given)
    wrong.task = tasks_are_wrong
    if not filled.queue and not wrong.queue then
        wrong.queue = true
        local is_empty = #spec.assignments + #spec.tasks == 0
        local cause = is_empty and "the spec is empty, so the pool" or "the pool"
        report:error(
            1,
            cause .. ' has no queue; set queue (such as "unbounded"), capacity or preset'
        )
    end

    local name = names.pool_name(spec.path, given, taken, report)
    local pool = assemble(filled, name, task_list.of_pool(declared, name))
    pool.calls_place = given.place.calls
    note_freedom(pool, given, preset)
    rules.check(pool, given, wrong, report)
    for _, each in ipairs((wrong.core_size or wrong.max_size) and {} or declared) do
        if each.task.blocking and sizes.never_change(pool) then
            local fix = pool.locked.max_size and "remove the preset, and raise max_size"
                or "raise max_size"
            report:warning(each.line, "blocking has no effect: max_size equals core_size; " .. fix)
        end
    end
    names.check(pool, given, declared, report)
    return report.errors == 0 and pool or nil
end

return validate
