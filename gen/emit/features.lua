-- The options that a template may ask about, each as POOL__HAS_NAME.

local calls = require("emit.calls")
local hooks = require("spec.hooks")
local sizes = require("spec.sizes")
local task_list = require("spec.task_list")

local features = {}

---@alias Features table<string, boolean>

---@param pool Pool
---@return boolean # whether the policy can ever apply
local function can_be_full(pool)
    return sizes.can_be_full(pool) or pool.lanes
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
    local has = {
        HANDOFF = pool.queue == "handoff",
        PRIORITY = pool.queue == "priority",
        DELAY = pool.queue == "delay",
        STEALING = pool.queue == "stealing",
        TIMERS = pool.timers,
        CAPACITY = pool.capacity ~= nil,
        MAX_WAIT = pool.max_wait ~= nil,
        BLOCKING = sizes.has_spares(pool),
        PER_CPU = pool.core_size.per_cpu or pool.max_size.per_cpu,
        PRESTART = pool.prestart,
        RESIZE = pool.resizable,
        COMPLETIONS = pool.completions,
        BLOCKED_SIGNALS = pool.signals == "blocked",
        DROP = task_list.some(pool.tasks, "drop"),
        GROUPS = pool.groups,
        LANES = pool.lanes,
        DEPENDENCIES = pool.dependencies,
        LOOPS = task_list.some(pool.tasks, "range"),
        REDUCE = task_list.some(pool.tasks, "reduce"),
        CONFIGURABLE = pool.configurable,
        ALLOCATOR = pool.allocate ~= nil,
        CLOCK = pool.clock ~= nil,
        MANUAL_CLOCK = pool.clock == "manual",
        METRICS = pool.metrics,
        TRACE = pool.trace ~= nil,
        CHECKS = pool.checks,
        PORTABLE_LAYER = not pool.platform or pool.platform.posix == true,
        HIDDEN_CALLS = pool.visibility == "hidden",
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
    has.FIFO = not has.PRIORITY
    has.GATES = has.GROUPS or has.LANES or has.DEPENDENCIES
    has.SIDE_TIMERS = has.TIMERS and not has.DELAY
    has.TIMER_GATE = has.SIDE_TIMERS or (has.DELAY and (has.LANES or has.COMPLETIONS))
    has.LANE_TIMERS = has.TIMERS and has.LANES
    has.ALARM = has.TIMERS or has.GROUPS
    has.GLANCES = has.SIDE_TIMERS or has.GROUPS
    has.READY = (has.GATES or has.TIMER_GATE) and has.FIFO
    has.TRAILS = has.GROUPS and has.FIFO
    has.LEFT_LOOPS = has.LOOPS and has.ON_THREAD_START
    has.TURNS = has.READY or has.LEFT_LOOPS
    has.STRIDES = has.SIDE_TIMERS and has.FIFO and not (has.GATES or has.LEFT_LOOPS or has.BLOCKING)
    has.LASTING_TIMERS = has.TIMERS and pool.delayed_after_shutdown == "run"
    has.LASTING_SERIES = has.TIMERS and pool.periodic_after_shutdown == "run"
    has.SWEEP = has.TIMERS and not (has.LASTING_TIMERS and has.LASTING_SERIES)

    -- Growth, and when it is full.
    has.THREADS_FIRST = has.HANDOFF or (pool.growth == "threads_first" and not has.DELAY)
    has.LIMITED_ROOM = sizes.queue_can_fill(pool)
    has.PLACES = has.LIMITED_ROOM or has.THREADS_FIRST
    has.WORKER_PLACES = has.PLACES and not has.DELAY
    has.EXEMPT_PLACES = has.WORKER_PLACES and (has.GATES or has.TIMERS)
    has.SURPLUS = has.RESIZE
        or (has.CONFIGURABLE and not pool.locked.max_size)
        or not sizes.equal(pool.core_size, pool.max_size)
    has.VACANCIES = has.SURPLUS or pool.core_timeout or has.ON_THREAD_START or has.ON_THREAD_STOP
    has.POLICY = policy ~= false
    has.HEIRS = (has.DEPENDENCIES or has.LANES)
        and has.FIFO
        and not (has.TIMERS or has.MAX_WAIT or has.BLOCKING)
    has.BUILDERS = has.HEIRS and has.DEPENDENCIES and not has.LIMITED_ROOM
    has.OPTIONAL_QUEUE = has.CONFIGURABLE and pool.queue == "bounded" and policy ~= "discard_oldest"

    -- User code inside other calls.
    has.WORKER_RUNS = policy == "block"
        and sizes.can_be_full(pool)
        and not (has.DELAY or is_serial(pool))
    has.CALLERS_NEST = policy == "caller_runs"
        or has.ON_SATURATED
        or ((has.DROP or has.ON_DONE) and (policy == "discard" or policy == "discard_oldest"))
    has.NESTING = has.CALLERS_NEST or has.WORKER_RUNS

    -- Memory.
    has.RECORDS = has.PRIORITY or has.DELAY or has.LANES or (has.GROUPS and has.STEALING)
    has.RECORDS = has.RECORDS or has.DEPENDENCIES
    has.RESERVED_RECORDS = has.RECORDS and has.CAPACITY and has.PRESTART
    has.RECORDS = has.RECORDS or has.SIDE_TIMERS -- which have no places to reserve for
    has.UNPACKING = has.RECORDS or has.GATES or has.PLACES or has.MAX_WAIT
    has.PAGES = not has.ALLOCATOR

    -- Seeing inside.
    has.TIMING = has.METRICS or has.TRACE
    has.RUNS = not (has.UNPACKING or has.TIMING or has.STEALING) -- a task needs only its slot
    has.TASK_NAMES = has.TIMING or has.CHECKS

    -- What the calls decide. The generator works out the rest from what they reach.
    has.FUTURES = has.RECORDS or has.GATES or has.STEALING or has.LOOPS or has.CHECKS
    has.FUTURES = has.FUTURES or calls.take_futures(pool, has)
    has.STATS = calls.is_asked(pool, "get_stats") or has.METRICS
    -- A new worker is given its first task only if the program could tell that from queuing it.
    local shows_queue = has.FUTURES or has.STATS or has.UNPACKING
    has.FIRST_TASKS = not has.DELAY and (shows_queue or calls.is_asked(pool, "shutdown_now"))
    return has
end

return features
