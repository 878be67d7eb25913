-- What a pool will do, in a screen of plain words, for someone who is choosing its settings.

local calls = require("emit.calls")
local keys = require("spec.keys")
local platform = require("emit.platform")
local queues = require("spec.queues")
local rules = require("spec.rules")
local sizes = require("spec.sizes")
local spelling = require("spelling")
local task_list = require("spec.task_list")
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
    stealing = "it waits for any worker to dequeue it",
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
    return wrap("Settings  ", pieces, ",")
end

---@param tasks Task[]
---@return string[]
local function task_names(tasks)
    local listed = {}
    for i = 1, math.min(#tasks, 8) do
        listed[i] = tasks[i].name
    end
    local others = #tasks - #listed
    listed[#listed + 1] = others > 0 and ("and %d more"):format(others) or nil
    return listed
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
    local family = queues[pool.queue].family
    local can_grow = not sizes.equal(pool.core_size, pool.max_size)
    local threads_first = pool.growth == "threads_first" and can_grow
    local room = ("fewer than %s queued?"):format(pool.capacity)
    if pool.max_wait then
        local wait = units.show(pool.max_wait, units.TIME)
        room = pool.capacity and ("room, and under %s to wait?"):format(wait)
            or ("under %s to wait?"):format(wait)
    end
    local has_limit = pool.capacity or pool.max_wait
    local extra = "an extra worker starts and runs it"

    local has_spares = sizes.has_spares(pool)
    local function ask_for_spare()
        ask(has_spares, "is a worker blocked?", "a spare runs it, up to max_size")
    end

    if family == "timer" then
        local core = sizes.at_least_one(pool.core_size)
        ask(not pool.capacity, below(core), "a new worker starts; " .. QUEUE_ORDER.delay)
        ask_for_spare()
        ask(pool.capacity, room, QUEUE_ORDER.delay)
    elseif family == "steal" then
        ask(true, "forked or sent by a worker?", "it goes on that worker's own queue")
        ask(true, "is a worker idle?", "that worker wakes and runs it")
        local most = has_spares and sizes.at_least_one(pool.core_size) or pool.max_size
        ask(true, below(most), "a new worker starts and runs it")
        ask_for_spare()
        ask(has_limit, room, QUEUE_ORDER.stealing)
        ask(has_limit and has_spares, below(pool.max_size), extra)
    else
        local handoff = family == "handoff"
        ask(pool.core_size.count > 0, below(pool.core_size), "a new core worker starts and runs it")
        local needs_first = pool.core_size.count == 0 and not (handoff or threads_first)
        ask(needs_first, "no worker yet?", "a worker starts and runs it")
        ask(handoff or threads_first, "is a worker idle?", "that worker runs it")
        ask(can_grow and (handoff or threads_first), below(pool.max_size), extra)
        ask_for_spare()
        ask(has_limit, room, QUEUE_ORDER[pool.queue])
        local has_extra = not sizes.equal(sizes.at_least_one(pool.core_size), pool.max_size)
        ask(has_extra and has_limit and not threads_first, below(pool.max_size), extra)
    end
    if sizes.can_be_full(pool) then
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
---@return string[] # the settings that P_options can change
local function options(pool)
    local free = {}
    for key in ("core_size max_size capacity keep_alive stack_size thread_name"):gmatch("%S+") do
        free[#free + 1] = pool[key] and not pool.locked[key] and key or nil
    end
    return free
end

---@param pool Pool
---@return string # a paragraph for each feature that the spec asks for
local function features(pool)
    local paragraphs, loops, blocking = {}, {}, {}
    ---@param applies any
    ---@param label string
    ---@param text string with P for the prefix
    ---@param ... any
    local function say(applies, label, text, ...)
        if applies then
            local filled = text:gsub("P_", pool.name .. "_"):format(...)
            table.insert(paragraphs, paragraph(label, filled) .. "\n")
        end
    end
    for _, task in ipairs(pool.tasks) do
        loops[#loops + 1] = task.range and task or nil
        blocking[#blocking + 1] = task.blocking and task or nil
    end

    say(
        pool.timers and pool.queue ~= "delay",
        "Timers",
        "P_schedule runs a task later, or again and again. A timer needs no room in the queue, "
            .. "and the policy never applies to it."
    )
    say(
        sizes.has_spares(pool),
        "Blocking",
        "A worker inside %s does not count against core_size.",
        table.concat(task_names(blocking), ", ")
    )
    say(
        pool.groups,
        "Groups",
        "The tasks of a P_group are waited for or cancelled together. Its next task runs once it "
            .. "is empty, even in a pool that is full or shut down."
    )
    say(
        pool.lanes,
        "Lanes",
        "The tasks of a P_lane start in order, at most its width at a time, and wait without "
            .. "holding a worker.%s At a lane's own capacity, %s.",
        pool.capacity and " They count in the pool's capacity." or "",
        WHEN_SATURATED[pool.policy]
    )
    say(pool.hooks.on_done, "Posts", "Each future from P_post goes to on_done, once it is done.")
    say(
        pool.dependencies,
        "Graphs",
        "A task from P_submit_after waits for others without holding a worker, and is dropped if "
            .. "one of them fails.%s",
        pool.capacity and " It counts in the pool's capacity." or ""
    )
    say(
        loops[1],
        "Loops",
        "P_for splits %s among its caller and idle workers, on at most core_size threads. Pieces "
            .. "skip the queue.",
        table.concat(task_names(loops), ", ")
    )
    say(
        pool.configurable,
        "Options",
        "P_create can change %s.%s",
        table.concat(options(pool), ", "),
        pool.max_follows_core and " max_size follows core_size." or ""
    )
    say(pool.allocate, "Memory", "It comes from %s, but for threads' stacks.", pool.allocate)
    say(pool.clock == "manual", "Clock", "Time moves only in P_advance and P_destroy.")
    say(pool.metrics, "Metrics", "Each run's wait and length are recorded, for P_get_metrics.")
    say(pool.trace, "Trace", "The latest %s runs are kept, for P_write_trace.", pool.trace)
    say(pool.checks, "Checks", "A misused future, fork, group or lane aborts.")
    say(pool.calls, "Calls", "Only create, destroy, %s.", table.concat(pool.calls or {}, ", "))
    return table.concat(paragraphs)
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
    return paragraph("Servers", text) .. "\n"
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
        wrap("Tasks     ", task_names(pool.tasks), ","),
        settings_in_force(pool),
        "",
        diagram(pool),
        "",
        paragraph("Workers", workers(pool)),
        paragraph("Worst case", worst_case(pool)),
        paragraph("Unbounded", unbounded(pool)),
        paragraph("Shutdown", shutdown(pool)),
        features(pool) .. advice(pool),
    }, "\n")
end

return explain
