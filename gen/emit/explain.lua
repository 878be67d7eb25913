-- What a pool will do, in a screen of plain words, for someone who is choosing its settings.

local keys = require("spec.keys")
local rules = require("spec.rules")
local sizes = require("spec.sizes")
local spelling = require("spec.spelling")
local units = require("spec.units")

local explain = {}

local WIDTH = 80

local WHEN_SATURATED = {
    abort = "the call fails with EAGAIN",
    caller_runs = "the caller runs the task itself",
    discard = "the task is dropped, and the call returns 0",
    discard_oldest = "the oldest queued task is dropped to make room",
    block = "the caller waits for room",
}
local QUEUE_ORDER = {
    bounded = "it waits in the queue, oldest first",
    unbounded = "it waits in the queue, oldest first",
    priority = "it waits, highest priority first",
    delay = "it waits until it is due",
    stealing = "it waits for any worker to take it",
}
local ONE_SHOT_AFTER_SHUTDOWN = {
    run = "It also waits for every one-shot timer, however distant.",
    cancel = "One-shot timers that are not yet due are cancelled.",
}
local PERIODIC_AFTER_SHUTDOWN = {
    run = "Periodic tasks go on, and it waits until each has been cancelled or has failed.",
    cancel = "Periodic tasks are cancelled.",
}

---@param lead string starts the first line; the others are indented as far
---@param pieces string[] never split
---@param separator string ends every piece but the last
---@return string
local function wrap(lead, pieces, separator)
    local lines, line = {}, lead
    for i, piece in ipairs(pieces) do
        local text = " " .. piece .. (i < #pieces and separator or "")
        if #line + #text > WIDTH and #line > #lead then
            table.insert(lines, line)
            line = (" "):rep(#lead)
        end
        line = line .. text
    end
    table.insert(lines, line)
    return table.concat(lines, "\n")
end

---@param label string
---@param text string
---@return string
local function paragraph(label, text)
    local words = {}
    for word in text:gmatch("%S+") do
        table.insert(words, word)
    end
    return wrap(("%-10s"):format(label), words, "")
end

---@param pool Pool
---@param key string
---@return string? # nil if the pool has no such setting
local function show_setting(pool, key)
    local value = pool.hooks[key] or pool[key]
    if value == nil or key == "name" or not rules.applies(key, pool) then
        return nil
    elseif key == "core_size" or key == "max_size" then
        return key == "max_size" and sizes.is_unbounded(value) and "unbounded" or sizes.show(value)
    elseif key == "keep_alive" or (key == "spin" and value ~= "auto") then
        return units.show(value, units.TIME)
    elseif key == "stack_size" then
        return units.show(value, units.BYTES)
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
    return wrap("Settings  ", pieces, ",")
end

---@param pool Pool
---@return string
local function task_names(pool)
    local listed = {}
    for i = 1, math.min(#pool.tasks, 8) do
        listed[i] = pool.tasks[i].name
    end
    local others = #pool.tasks - #listed
    listed[#listed + 1] = others > 0 and ("and %d more"):format(others) or nil
    return wrap("Tasks     ", listed, ",")
end

---@param size Size
---@return string
local function below(size)
    local shown = sizes.show(size)
    if size.per_cpu then
        return ("fewer workers than %s?"):format(shown)
    end
    return size.count == 1 and "no worker yet?" or ("fewer than %s workers?"):format(shown)
end

---The questions that admission asks, in order, each with what a yes leads to.
---@param pool Pool
---@return string[][] steps
---@return string otherwise
local function admission(pool)
    local steps = {}
    local function ask(applies, question, outcome)
        steps[#steps + 1] = applies and { question, outcome } or nil
    end
    local can_grow = not sizes.equal(pool.core_size, pool.max_size)
    local threads_first = pool.growth == "threads_first" and can_grow
    local room = ("fewer than %s queued?"):format(pool.capacity)
    local extra = "an extra worker starts and runs it"

    if pool.queue == "delay" then
        local core = sizes.at_least_one(pool.core_size)
        ask(not pool.capacity, below(core), "a new worker starts; " .. QUEUE_ORDER.delay)
        ask(pool.capacity, room, QUEUE_ORDER.delay)
    elseif pool.queue == "stealing" then
        ask(true, "forked or sent by a worker?", "it goes on that worker's own queue")
        ask(true, "is a worker idle?", "that worker wakes and takes it")
        ask(true, below(pool.max_size), "a new worker starts and takes it")
    else
        local handoff = pool.queue == "handoff"
        ask(pool.core_size.count > 0, below(pool.core_size), "a new core worker starts and runs it")
        local needs_first = pool.core_size.count == 0 and not (handoff or threads_first)
        ask(needs_first, "no worker yet?", "a worker starts and runs it")
        ask(handoff or threads_first, "is a worker idle?", "that worker runs it")
        ask(can_grow and (handoff or threads_first), below(pool.max_size), extra)
        ask(pool.capacity, room, QUEUE_ORDER[pool.queue])
        local has_extra = not sizes.equal(sizes.at_least_one(pool.core_size), pool.max_size)
        ask(has_extra and pool.capacity and not threads_first, below(pool.max_size), extra)
    end
    if sizes.queue_can_fill(pool) then
        return steps, ("policy %s: %s"):format(pool.policy, WHEN_SATURATED[pool.policy])
    end
    return steps, QUEUE_ORDER[pool.queue] .. "; the queue never fills"
end

---@param pool Pool
---@return string
local function diagram(pool)
    local steps, otherwise = admission(pool)
    local widest = 0
    for _, step in ipairs(steps) do
        widest = math.max(widest, #step[1])
    end
    local lines = { "Where a task goes as load rises:", "", "  task", "   |" }
    for _, step in ipairs(steps) do
        local dashes = ("-"):rep(widest - #step[1] + 1)
        table.insert(lines, ("   +- %s %syes-> %s"):format(step[1], dashes, step[2]))
        table.insert(lines, "   | no")
    end
    table.insert(lines, "   +-> " .. otherwise)
    return table.concat(lines, "\n")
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
    if pool.queue == "delay" and pool.capacity then
        text = text .. (" It holds %d timers."):format(pool.capacity)
    elseif sizes.queue_can_fill(pool) then
        local full = pool.capacity and ("all have started and %d tasks wait"):format(pool.capacity)
        text = ("%s It is full when %s."):format(text, full or "all are busy")
    end
    return text .. (pool.resizable and " Resizing changes these limits." or "")
end

---@param pool Pool
---@return string
local function unbounded(pool)
    local parts = {}
    if not sizes.queue_can_fill(pool) then
        table.insert(parts, "The queue: if tasks come faster than they end, memory keeps growing.")
    end
    if sizes.is_unbounded(most_workers(pool)) then
        table.insert(parts, "Threads: the system's limit will come before the pool's.")
    end
    if pool.policy == "block" and sizes.queue_can_fill(pool) then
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
    if pool.queue == "delay" then
        start = start .. " A due task waits if all are busy."
    end
    if pool.core_timeout or core.count == 0 then
        local timers = pool.queue == "delay" and " One stays while a timer is pending." or ""
        return ("%s Any that is idle for %s retires, down to none.%s"):format(start, idle, timers)
    elseif sizes.equal(core, pool.max_size) or not sizes.grows_past_core(pool) then
        return start .. " Workers never retire."
    end
    return ("%s Any that is idle for %s retires, down to %s."):format(start, idle, sizes.show(core))
end

---@param pool Pool
---@return string
local function shutdown(pool)
    local waits = "every running and queued task."
    if pool.queue == "handoff" then
        waits = "every running task."
    elseif pool.queue == "stealing" then
        waits = "every running and queued task, and all that they fork or hand in."
    elseif pool.queue == "delay" then
        waits = ("running and due tasks. %s %s"):format(
            ONE_SHOT_AFTER_SHUTDOWN[pool.delayed_after_shutdown],
            PERIODIC_AFTER_SHUTDOWN[pool.periodic_after_shutdown]
        )
    end
    local text =
        "%s_destroy waits for %s %s_shutdown_now asks running tasks to stop, and starts no others."
    return text:format(pool.name, waits, pool.name)
end

---What the pool does, with none of the user's own text in it. It opens the generated files.
---@param pool Pool
---@return string
function explain.behaviour(pool)
    return table.concat({
        diagram(pool),
        "",
        paragraph("Workers", workers(pool)),
        paragraph("Shutdown", shutdown(pool)),
    }, "\n")
end

---@param pool Pool
---@return string
function explain.pool(pool)
    return table.concat({
        ("Pool       %s (%s.h, %s.c)"):format(pool.name, pool.name, pool.name),
        task_names(pool),
        settings_in_force(pool),
        "",
        diagram(pool),
        "",
        paragraph("Workers", workers(pool)),
        paragraph("Worst case", worst_case(pool)),
        paragraph("Unbounded", unbounded(pool)),
        paragraph("Shutdown", shutdown(pool)),
        "",
    }, "\n")
end

return explain
