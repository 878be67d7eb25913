-- Questions about a pool's sizes, some of which depend on a CPU count that is not yet known.

local queues = require("spec.queues")
local task_list = require("spec.task_list")
local values = require("spec.values")

local sizes = {}

---@param a Size
---@param b Size
---@return boolean
function sizes.equal(a, b)
    return a.count == b.count and a.per_cpu == b.per_cpu
end

---@param size Size
---@return boolean
function sizes.is_unbounded(size)
    return size.count == values.MAX_WORKERS
end

---@param size Size
---@return string # as a spec writes it, without quotes
function sizes.show(size)
    if size.per_cpu then
        return size.count == 1 and "cpus" or size.count .. "*cpus"
    end
    return tostring(size.count)
end

---The size a pool reaches before its queue is full; a pool with work has at least one worker.
---@param core_size Size
---@return Size
function sizes.at_least_one(core_size)
    return { count = math.max(core_size.count, 1), per_cpu = core_size.per_cpu }
end

---Of the pool's own queue; a lane can fill in any pool.
---@param pool Pool
---@return boolean
function sizes.queue_can_fill(pool)
    return pool.capacity ~= nil or queues[pool.queue].family == "handoff"
end

---By the number of tasks that wait, or by how long a new one would.
---@param pool Pool
---@return boolean
function sizes.can_be_full(pool)
    return sizes.queue_can_fill(pool) or pool.max_wait ~= nil
end

---@param pool Pool
---@return boolean
function sizes.never_change(pool)
    local max_may_rise = pool.resizable or (pool.configurable and not pool.locked.max_size)
    return sizes.equal(pool.core_size, pool.max_size) and not max_may_rise
end

---Whether it keeps workers that block apart from the rest. One that grows first has no need to.
---@param pool Pool
---@return boolean
function sizes.has_spares(pool)
    local grows_first = pool.queue == "handoff"
        or (pool.growth == "threads_first" and pool.queue ~= "delay")
    return task_list.some(pool.tasks, "blocking") and not (grows_first or sizes.never_change(pool))
end

---Whether load can ever take the pool past its core size, if `max_size` leaves room.
---@param pool Pool
---@return boolean
function sizes.grows_past_core(pool)
    local family = queues[pool.queue].family
    if sizes.has_spares(pool) then
        return true
    elseif family == "timer" then
        return false
    end
    return family == "steal" or pool.growth == "threads_first" or sizes.can_be_full(pool)
end

return sizes
