-- How settings bear on one another: combinations that are errors, and settings with no effect.

local queues = require("spec.queues")
local sizes = require("spec.sizes")
local task_list = require("spec.task_list")

local rules = {}

---@class Rule
---@field keys string[] the settings it is about; each that the spec gives is reported
---@field reads string[] the other settings it depends on; it is skipped if one is already wrong
---@field check fun(pool: Pool): string|false|nil the rest of a sentence that starts with the key

---@param pool Pool
---@return FamilyName
local function family(pool)
    return queues[pool.queue].family
end

---@param pool Pool
---@return boolean
local function never_has_core(pool)
    return pool.core_size.count == 0 and not pool.configurable
end

---@param key string
---@param harms table<string, string> what each policy would do in a pool with that key
---@return Rule
local function policies_unfit_for(key, harms)
    local message = '"%s" does not suit %s, as it would %s; use "block", "abort" or "discard"'
    return {
        keys = { "policy" },
        reads = { key },
        check = function(pool)
            local harm = pool[key] and harms[pool.policy]
            return harm and message:format(pool.policy, key, harm)
        end,
    }
end

---@type Rule[]
local INAPPLICABLE = {
    {
        keys = { "capacity", "growth", "resizable" },
        reads = { "queue" },
        check = function(pool)
            return family(pool) == "steal" and 'does not apply to a "stealing" queue; remove it'
        end,
    },
    {
        keys = { "policy" },
        reads = { "queue", "lanes", "max_wait" },
        check = function(pool)
            return family(pool) == "steal"
                and not (pool.lanes or pool.max_wait)
                and 'does not apply to a "stealing" queue without lanes or max_wait; remove it'
        end,
    },
    {
        keys = {
            "delayed_after_shutdown",
            "periodic_after_shutdown",
            "missed_runs",
            "periodic_failure",
        },
        reads = { "queue", "timers" },
        check = function(pool)
            return not pool.timers and "applies only to timers; remove it, or set timers = true"
        end,
    },
    {
        keys = { "capacity" },
        reads = { "queue" },
        check = function(pool)
            local message = 'does not apply to queue = "%s"; remove it, or use a "bounded" queue'
            return not queues[pool.queue].capacity and message:format(pool.queue)
        end,
    },
    {
        keys = { "max_wait" },
        reads = { "queue" },
        check = function(pool)
            local message = 'does not apply to queue = "%s"; remove it, or use an "unbounded" queue'
            return not queues[pool.queue].fifo and message:format(pool.queue)
        end,
    },
}

---@type Rule[]
local CONFLICTS = {
    {
        keys = { "queue" },
        reads = { "capacity" },
        check = function(pool)
            return queues[pool.queue].capacity == "required"
                and not pool.capacity
                and '"bounded" needs a capacity; add one, such as capacity = 1024'
        end,
    },
    {
        keys = { "max_size" },
        reads = { "core_size" },
        check = function(pool)
            local core, max = pool.core_size, pool.max_size
            return core.per_cpu == max.per_cpu
                and max.count < core.count
                and ("is below core_size; raise it to %s, or lower core_size"):format(
                    sizes.show(core)
                )
        end,
    },
    {
        keys = { "keep_alive" },
        reads = { "queue", "core_timeout" },
        check = function(pool)
            local cause = family(pool) == "steal" and 'a "stealing" queue'
                or pool.core_timeout and "core_timeout"
            return pool.keep_alive == 0
                and cause
                and ('must be above 0 with %s; write a duration such as "60s"'):format(cause)
        end,
    },
    {
        keys = { "policy" },
        reads = { "queue" },
        check = function(pool)
            local why = pool.policy == "discard_oldest" and queues[pool.queue].no_discard_oldest
            local message = '"discard_oldest" does not suit a "%s" queue, which %s; use "discard"'
            return why and message:format(pool.queue, why)
        end,
    },
    {
        keys = { "policy" },
        reads = { "queue" },
        check = function(pool)
            local harm = queues[pool.queue].no_caller_runs
                or pool.preset == "single" and 'would break the order of preset "single"'
            return pool.policy == "caller_runs"
                and harm
                and ('"caller_runs" %s; use "block" or "abort"'):format(harm)
        end,
    },
    policies_unfit_for("lanes", {
        caller_runs = "run a lane's task out of its turn",
        discard_oldest = "let one lane evict another's tasks",
    }),
    {
        keys = { "policy" },
        reads = { "max_wait" },
        check = function(pool)
            return pool.max_wait
                and pool.policy == "discard_oldest"
                and '"discard_oldest" does not suit max_wait, which drops no accepted task; '
                    .. 'use "abort" or "discard"'
        end,
    },
    policies_unfit_for("dependencies", {
        caller_runs = "run a task before those it waits for",
        discard_oldest = "drop the tasks that others wait for",
    }),
    {
        keys = { "on_done" },
        reads = { "completions" },
        check = function(pool)
            return pool.completions
                and "and completions would both receive each post; remove one of them"
        end,
    },
    {
        keys = { "allocate", "deallocate" },
        reads = { "allocate", "deallocate" },
        check = function(pool)
            local missing = not pool.allocate and "allocate" or not pool.deallocate and "deallocate"
            return missing and ('needs its partner; add %s = "my_%s"'):format(missing, missing)
        end,
    },
}

---@type Rule[]
local WARNINGS = {
    {
        keys = { "max_size" },
        reads = { "core_size", "queue", "capacity", "max_wait", "growth", "configurable", "task" },
        check = function(pool)
            local core, max = sizes.at_least_one(pool.core_size), pool.max_size
            local caps_core = pool.configurable
                or (core.per_cpu and not max.per_cpu and not sizes.is_unbounded(max))
            if sizes.equal(core, max) or caps_core or sizes.grows_past_core(pool) then
                return nil
            elseif family(pool) == "timer" then
                return 'has no effect: a "delay" pool never grows past core_size; raise that'
            end
            return "has no effect: the pool grows past core_size only when its queue is full, and "
                .. 'this one never fills; bound the queue, or set growth = "threads_first"'
        end,
    },
    {
        keys = { "policy", "on_saturated" },
        reads = { "queue", "capacity", "max_wait", "lanes" },
        check = function(pool)
            return not (sizes.can_be_full(pool) or pool.lanes)
                and "has no effect: this queue never fills; remove it, or bound the queue"
        end,
    },
    {
        keys = { "keep_alive" },
        reads = { "core_size", "max_size", "core_timeout", "resizable", "configurable" },
        check = function(pool)
            return sizes.never_change(pool)
                and not pool.core_timeout
                and "has no effect: core workers stay; remove it, or set core_timeout = true"
        end,
    },
    {
        keys = { "growth" },
        reads = { "core_size", "max_size", "queue", "resizable", "configurable" },
        check = function(pool)
            local trait = queues[pool.queue].no_threads_first
            local why = trait and ('a "%s" pool %s'):format(pool.queue, trait)
                or sizes.never_change(pool) and "max_size equals core_size"
            return pool.growth == "threads_first"
                and why
                and "has no effect: " .. why .. "; remove it"
        end,
    },
    {
        keys = { "prestart" },
        reads = { "core_size", "configurable" },
        check = function(pool)
            return pool.prestart
                and never_has_core(pool)
                and "has no effect: core_size is 0; remove it, or raise core_size"
        end,
    },
    {
        keys = { "core_timeout" },
        reads = { "core_size", "resizable", "configurable" },
        check = function(pool)
            return pool.core_timeout
                and never_has_core(pool)
                and not pool.resizable
                and "has no effect: core_size is 0, so every worker retires anyway; remove it"
        end,
    },
    {
        keys = { "stack_size" },
        reads = {},
        check = function(pool)
            return pool.stack_size < 4096
                and 'is in bytes, too few for any thread; add a unit, as in "256KiB"'
        end,
    },
    {
        keys = { "queue" },
        reads = {},
        check = function(pool)
            return pool.preset == "single"
                and family(pool) == "steal"
                and '"stealing" does not keep the order of preset "single"; remove one'
        end,
    },
    {
        keys = { "on_failure", "periodic_failure" },
        reads = { "task" },
        check = function(pool)
            return not task_list.some(pool.tasks, "fails")
                and 'has no effect: no task can fail; give one a test: { fails = "result < 0" }'
        end,
    },
    {
        keys = { "policy" },
        reads = {},
        check = function(pool)
            return pool.policy == "caller_runs"
                and pool.hooks.on_thread_start
                and '"caller_runs" runs tasks on threads that on_thread_start has not set up; '
                    .. 'use "block", or handle a worker index of -1 in the tasks'
        end,
    },
}

---@param key string
---@param pool Pool
---@return boolean # whether the pool's kind of queue takes the setting
function rules.applies(key, pool)
    for _, rule in ipairs(INAPPLICABLE) do
        for _, candidate in ipairs(rule.keys) do
            if candidate == key and rule.check(pool) then
                return false
            end
        end
    end
    return true
end

---@param rule Rule
---@param wrong table<string, boolean>
---@return boolean
local function can_judge(rule, wrong)
    for _, key in ipairs(rule.reads) do
        if wrong[key] then
            return false
        end
    end
    return true
end

---@param pool Pool
---@param given Settings
---@param wrong table<string, boolean> keys that have an error already: one slip, one message
---@param report Report
function rules.check(pool, given, wrong, report)
    for _, group in ipairs({ INAPPLICABLE, CONFLICTS, WARNINGS }) do
        for _, rule in ipairs(group) do
            local complaint = can_judge(rule, wrong) and rule.check(pool)
            for _, key in ipairs(rule.keys) do
                if complaint and given.place[key] and not wrong[key] then
                    if group ~= WARNINGS then
                        wrong[key] = true
                        report:error(given.place[key], key .. " " .. complaint)
                    else
                        report:warning(given.place[key], key .. " " .. complaint)
                    end
                end
            end
        end
    end
end

return rules
