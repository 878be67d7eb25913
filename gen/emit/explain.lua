-- What a pool will do, in a screen of plain words, for someone who is choosing its settings.

local calls = require("emit.calls")
local diagram = require("emit.diagram")
local extras = require("emit.extras")
local keys = require("spec.keys")
local platform = require("emit.platform")
local prose = require("emit.prose")
local queues = require("spec.queues")
local rules = require("spec.rules")
local sizes = require("spec.sizes")
local spelling = require("spelling")
local task_list = require("spec.task_list")
local units = require("spec.units")

local explain = {}

local ONE_SHOT_AFTER_SHUTDOWN = {
    run = "It also waits for every one-shot timer, however distant.",
    cancel = "One-shot timers that are not yet due are cancelled.",
}
local PERIODIC_AFTER_SHUTDOWN = {
    run = "Periodic tasks go on, and it waits until each has been cancelled or has failed.",
    cancel = "Periodic tasks are cancelled.",
}

---@param pool Pool
---@param key string
---@return string? # nil if the pool has no such setting, or it is off
local function show_setting(pool, key)
    local value = pool.hooks[key] or pool[key]
    if not value or key == "name" or not rules.applies(key, pool) then
        return nil
    elseif key == "core_size" or key == "max_size" then
        return key == "max_size" and sizes.is_unbounded(value) and "unbounded" or sizes.show(value)
    elseif key == "keep_alive" or key == "max_wait" or (key == "spin" and value ~= "auto") then
        return units.show(value, units.TIME)
    elseif key == "stack_size" then
        return units.show(value, units.BYTES)
    elseif key == "calls" then
        return nil -- they have a paragraph
    elseif key == "platform" then
        return table.concat(platform.names(value), " and ")
    elseif key == "thread_name" then
        return spelling.printable(spelling.show(value))
    end
    return tostring(value)
end

---@param pool Pool
---@return string
local function settings_in_force(pool)
    local pieces = {}
    for _, key in ipairs(keys.ALL) do
        local shown = show_setting(pool, key.name)
        pieces[#pieces + 1] = shown and key.name .. " = " .. shown
    end
    return prose.wrap("Settings  ", pieces, ",")
end

---@param pool Pool
---@return Size
local function most_workers(pool)
    local core, max = sizes.at_least_one(pool.core_size), pool.max_size
    if sizes.grows_past_core(pool) then
        return max
    end
    return core.per_cpu and not max.per_cpu and not sizes.is_unbounded(max) and max or core
end

---@param pool Pool
---@return string
local function worst_case(pool)
    local most, core = most_workers(pool), pool.core_size
    local each = most.per_cpu and " per CPU" or ""
    local text = ("%d thread%s%s, with %s of stack each: %s of address space%s."):format(
        most.count,
        most.count == 1 and "" or "s",
        each,
        units.show(pool.stack_size, units.BYTES),
        units.show(most.count * pool.stack_size, units.BYTES),
        each
    )
    if most.per_cpu and not core.per_cpu and core.count > most.count then
        text = text .. (" On few CPUs the limit is core_size, %d."):format(core.count)
    end
    if queues[pool.queue].family == "timer" and pool.capacity then
        text = text .. (" It holds %d timers."):format(pool.capacity)
    elseif sizes.queue_can_fill(pool) then
        local full = pool.capacity and ("all have started and %d tasks wait"):format(pool.capacity)
        text = ("%s It is full when %s."):format(text, full or "all are busy")
    end
    if pool.max_wait then
        local message = "%s It is %sfull when all have started and a new task would wait over %s."
        local wait = units.show(pool.max_wait, units.TIME)
        text = message:format(text, pool.capacity and "also " or "", wait)
    end
    text = text .. (pool.configurable and " Options can change these limits." or "")
    return text .. (pool.resizable and " Resizing changes these limits." or "")
end

---@param pool Pool
---@return string
local function unbounded(pool)
    local parts = {}
    if not sizes.queue_can_fill(pool) then
        local growth = pool.max_wait
                and "The queue, in a burst that comes before any task has ended."
            or "The queue: if tasks come faster than they end, memory keeps growing."
        table.insert(parts, growth)
    end
    if pool.timers and pool.queue ~= "delay" and sizes.queue_can_fill(pool) then
        table.insert(parts, "The number of timers.")
    end
    if sizes.is_unbounded(most_workers(pool)) then
        table.insert(parts, "Threads: the system's limit will come before the pool's.")
    end
    if pool.policy == "block" and (sizes.can_be_full(pool) or pool.lanes) then
        table.insert(parts, "How long a caller waits for room.")
    end
    return #parts > 0 and table.concat(parts, " ") or "Nothing."
end

---@param pool Pool
---@return string
local function workers(pool)
    local core, idle = pool.core_size, units.show(pool.keep_alive, units.TIME)
    local start = pool.prestart and core.count > 0 and "Core workers start with the pool."
        or "Workers start as tasks arrive."
    if pool.timers then
        start = start .. " A due task waits if all are busy."
    end
    if pool.core_timeout or core.count == 0 then
        local timers = pool.timers and " One stays while a timer is pending." or ""
        return ("%s Any that is idle for %s retires, down to none.%s"):format(start, idle, timers)
    elseif sizes.equal(core, pool.max_size) or not sizes.grows_past_core(pool) then
        local may_differ = pool.configurable and not pool.locked.max_size
        return start .. (may_differ and " Core workers" or " Workers") .. " never retire."
    end
    return ("%s Any that is idle for %s retires, down to %s."):format(start, idle, sizes.show(core))
end

---@param pool Pool
---@return string
local function shutdown(pool)
    local waits, family = "every running and queued task.", queues[pool.queue].family
    if family == "handoff" then
        waits = "every running task."
    elseif family == "steal" then
        waits = "every running and queued task, and all that they fork or submit."
    elseif family == "timer" then
        waits = "running and due tasks."
    end
    if pool.timers then
        waits = ("%s %s %s"):format(
            waits,
            ONE_SHOT_AFTER_SHUTDOWN[pool.delayed_after_shutdown],
            PERIODIC_AFTER_SHUTDOWN[pool.periodic_after_shutdown]
        )
    end
    local now = calls.is_asked(pool, "shutdown_now")
        and (" %s_shutdown_now asks running tasks to stop, and starts no others."):format(pool.name)
    return ("%s_destroy waits for %s%s"):format(pool.name, waits, now or "")
end

---@param pool Pool
---@return string # the settings for a server that the spec lacks, if it has none of them
local function advice(pool)
    local may_serve = queues[pool.queue].fifo and pool.preset ~= "single"
    if not may_serve or pool.max_wait or task_list.some(pool.tasks, "blocking") then
        return ""
    end
    local text = 'Set max_wait, such as "50ms", to reject what could not start in time. Give each '
        .. "task that mostly waits { blocking = true }, and raise max_size for those."
    return prose.paragraph("Servers", text) .. "\n"
end

---What the pool does, with none of the user's own text in it. It opens the generated files.
---@param pool Pool
---@return string
function explain.behaviour(pool)
    return table.concat({
        diagram.draw(pool),
        "",
        prose.paragraph("Workers", workers(pool)),
        prose.paragraph("Shutdown", shutdown(pool)),
    }, "\n")
end

---@param pool Pool
---@return string
function explain.pool(pool)
    return table.concat({
        ("Pool       %s (%s.h, %s.c)"):format(pool.name, pool.name, pool.name),
        prose.wrap("Tasks     ", prose.task_names(pool.tasks), ","),
        settings_in_force(pool),
        "",
        diagram.draw(pool),
        "",
        prose.paragraph("Workers", workers(pool)),
        prose.paragraph("Worst case", worst_case(pool)),
        prose.paragraph("Unbounded", unbounded(pool)),
        prose.paragraph("Shutdown", shutdown(pool)),
        extras.describe(pool) .. advice(pool),
    }, "\n")
end

return explain
