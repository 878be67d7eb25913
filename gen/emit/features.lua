-- The options that a template may ask about, each as POOL__HAS_NAME.

local hooks = require("spec.hooks")
local queues = require("spec.queues")
local sizes = require("spec.sizes")
local task_list = require("spec.task_list")

local features = {}

---@alias Features table<string, boolean>

---@param pool Pool
---@return boolean # whether the policy can ever apply
local function can_be_full(pool)
    return sizes.queue_can_fill(pool) or pool.lanes
end

---The hooks that the pool can call.
---@param pool Pool
---@return Hook[]
function features.hooks(pool)
    local called = {}
    for _, hook in ipairs(hooks) do
        if pool.hooks[hook.name] and (hook.name ~= "on_saturated" or can_be_full(pool)) then
            table.insert(called, hook)
        end
    end
    return called
end

---What the spec says in so many words.
---@param pool Pool
---@return table<string, any>
local function stated(pool)
    local queue = queues[pool.queue]
    local has = {
        SHARED_QUEUE = queue.family == "shared",
        HANDOFF = queue.family == "handoff",
        TIMERS = queue.family == "timer",
        STEALING = queue.family == "steal",
        FIFO = queue.fifo == true,
        CAPACITY = pool.capacity ~= nil,
        THREADS_FIRST = queue.family == "shared" and pool.growth == "threads_first",
        PER_CPU = pool.core_size.per_cpu or pool.max_size.per_cpu,
        PRESTART = pool.prestart,
        RESIZE = pool.resizable,
        COMPLETIONS = pool.completions,
        BLOCKED_SIGNALS = pool.signals == "blocked",
        DROP = task_list.some(pool.tasks, "drop"),
        GROUPS = pool.groups,
        LANES = pool.lanes,
        LOOPS = task_list.some(pool.tasks, "range"),
        REDUCE = task_list.some(pool.tasks, "reduce"),
        CONFIGURABLE = pool.configurable,
        ALLOCATOR = pool.allocate ~= nil,
        CLOCK = pool.clock ~= nil,
        MANUAL_CLOCK = pool.clock == "manual",
        METRICS = pool.metrics,
        TRACE = pool.trace ~= nil,
        CHECKS = pool.checks,
    }
    for _, hook in ipairs(hooks) do
        has[hook.name:upper()] = false
    end
    for _, hook in ipairs(features.hooks(pool)) do
        has[hook.name:upper()] = true
    end
    return has
end

---@param pool Pool
---@return boolean # whether it can never have a second worker
local function is_serial(pool)
    local can_change = pool.resizable or (pool.configurable and not pool.locked.core_size)
    return not (can_change or pool.max_size.per_cpu or pool.max_size.count > 1)
end

---@param pool Pool
---@return Features
function features.of(pool)
    local has = stated(pool)
    local policy = can_be_full(pool) and pool.policy

    -- Where jobs wait.
    has.QUEUE = not has.HANDOFF
    has.HELD_JOBS = has.GROUPS or has.LANES
    has.BACKLOG = has.QUEUE or has.HELD_JOBS
    has.POSTS = has.LANES or (has.COMPLETIONS and (has.BACKLOG or has.DROP or has.CHECKS))
    has.BULK = has.SHARED_QUEUE and has.FIFO and not (has.THREADS_FIRST or has.METRICS or has.TRACE)
    has.LASTING_TIMERS = has.TIMERS and pool.delayed_after_shutdown == "run"
    has.LASTING_SERIES = has.TIMERS and pool.periodic_after_shutdown == "run"
    has.SWEEP = has.TIMERS and not (has.LASTING_TIMERS and has.LASTING_SERIES)

    -- When it is full.
    has.LIMITED_ROOM = sizes.queue_can_fill(pool)
    has.POLICY = policy ~= false
    has.WORKER_RUNS = policy == "block" and has.LIMITED_ROOM and not (has.TIMERS or is_serial(pool))

    -- User code inside other calls.
    has.RUN_HERE = policy == "caller_runs" or has.WORKER_RUNS or has.STEALING
    has.NESTING = policy == "caller_runs"
        or has.WORKER_RUNS
        or has.ON_SATURATED
        or (has.DROP and (policy == "discard" or policy == "discard_oldest"))
    has.STEP_OUT = has.RUN_HERE or has.DROP or has.ON_TERMINATED or has.ON_SATURATED or has.LOOPS

    -- Workers.
    has.THREAD_HOOKS = has.ON_THREAD_START or has.ON_THREAD_STOP
    has.LEFT_LOOPS = has.LOOPS and has.ON_THREAD_START
    has.ASSIGNMENT = not has.TIMERS or has.GROUPS
    has.QUICK_ENDS = has.SHARED_QUEUE or has.STEALING
    has.WORKER_CALLS = has.TIMERS or has.STEALING or has.HELD_JOBS or has.LEFT_LOOPS
    has.LATE_STARTS = has.WORKER_CALLS or has.ON_THREAD_STOP
    has.STRANDED_JOBS = has.HELD_JOBS or (has.QUEUE and has.THREAD_HOOKS)

    -- Memory.
    has.RECORDS = has.TIMERS or has.HELD_JOBS
    has.RESERVED_RECORDS = has.RECORDS and has.CAPACITY and (has.TIMERS or has.PRESTART)
    has.BURSTS = ((has.FIFO or has.SHARED_QUEUE) and not has.CAPACITY)
        or (has.RECORDS and has.QUEUE)
    has.PAGES = has.BURSTS and not has.ALLOCATOR

    -- Seeing inside.
    has.TIMING = has.METRICS or has.TRACE
    has.TIME = has.TIMERS or has.GROUPS or has.TIMING or has.CLOCK
    has.TASK_NAMES = has.TIMING or has.CHECKS
    has.WATCHED_WAITS = has.MANUAL_CLOCK or has.CHECKS
    has.LATE_LEAVING = has.SHARED_QUEUE
        and has.GROUPS
        and not (has.RESERVED_RECORDS or has.WATCHED_WAITS)
    has.LOANS = has.LANES and not has.WATCHED_WAITS
    return has
end

return features
