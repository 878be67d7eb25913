-- Draws where a task goes as load rises.

local queues = require("spec.queues")
local sizes = require("spec.sizes")
local units = require("spec.units")

local diagram = {}

diagram.WHEN_SATURATED = {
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
        return steps, ("policy %s: %s"):format(pool.policy, diagram.WHEN_SATURATED[pool.policy])
    end
    return steps, QUEUE_ORDER[pool.queue] .. "; the queue never fills"
end

---@param pool Pool
---@return string
function diagram.draw(pool)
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

return diagram
