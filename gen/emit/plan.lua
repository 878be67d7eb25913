-- Decides which fragments a pool gets, and in what order.

local platform = require("emit.platform")
local sizes = require("spec.sizes")

local plan = {}

---Fragments by path under templates/, less ".c". A `false` in place of one is skipped.
---@alias Paths (string|false)[]

---What a kind of queue brings.
---@class Family
---@field storage Paths needs nothing of the pool
---@field queue Paths the queue as the pool uses it
---@field loop Paths provides pool__work
---@field after_stop string deals with work that comes during on_thread_stop
---@field admit Paths provides pool__admit
---@field api Paths

---@param pool Pool
---@param storage Paths
---@return Family
local function shared_queue(pool, storage)
    local bounded, eager = pool.capacity ~= nil, pool.growth == "threads_first"
    return {
        storage = storage,
        queue = { "shared/take", "shared/shared", eager and "shared/demand" or "shared/below_core" },
        loop = { "core/first_job", "core/run", "shared/loop" },
        after_stop = false,
        admit = {
            eager and bounded and "shared/free_worker",
            eager and "shared/threads_first" or "shared/queue_first",
            bounded and "shared/room_watch",
        },
        api = { pool.resizable and "feature/resize_busy" },
    }
end

---@type table<Queue, fun(pool: Pool): Family>
local FAMILIES = {
    bounded = function(pool)
        return shared_queue(pool, { "shared/slot", "shared/ring", "shared/fifo" })
    end,
    unbounded = function(pool)
        return shared_queue(
            pool,
            { "shared/slot", "shared/chunks", "shared/fifo" }
        )
    end,
    priority = function(pool)
        local array = pool.capacity and "shared/heap_fixed" or "shared/heap_elastic"
        return shared_queue(pool, { "shared/heap_entry", array, "shared/heap" })
    end,
    handoff = function(pool)
        return {
            storage = {},
            queue = { "handoff/queue" },
            loop = { "core/first_job", "handoff/loop" },
            after_stop = false,
            admit = { "handoff/admit" },
            api = { pool.resizable and "feature/resize_handoff" },
        }
    end,
    delay = function(pool)
        local one_shots_stay = pool.delayed_after_shutdown == "run"
        local series_stay = pool.periodic_after_shutdown == "run"
        return {
            storage = { "timer/wheel" },
            queue = {
                pool.capacity and "timer/own_reserved" or "timer/own_allocated",
                "timer/timers",
                "shared/below_core",
            },
            loop = { "timer/loop" },
            after_stop = false,
            admit = { "timer/admit", not (one_shots_stay and series_stay) and "timer/sweep" },
            api = {
                "api/schedule",
                one_shots_stay and "timer/destroy_warning",
                series_stay and "timer/series_warning",
            },
        }
    end,
    stealing = function()
        return {
            storage = {
                "shared/slot",
                "shared/chunks",
                "shared/fifo",
                "steal/deque",
            },
            queue = { "shared/take", "steal/queues" },
            loop = { "core/first_job", "core/run", "steal/loop" },
            after_stop = false,
            admit = { "steal/admit", "steal/help" },
            api = { "api/fork" },
        }
    end,
}

---@param pool Pool
---@return boolean
function plan.has_drop(pool)
    for _, task in ipairs(pool.tasks) do
        if task.drop then
            return true
        end
    end
    return false
end

-- In the order in which they are called.
local HOOKS = {
    "on_thread_start",
    "on_saturated",
    "before_task",
    "on_failure",
    "after_task",
    "on_thread_stop",
    "on_terminated",
}

---The hooks that the pool can call.
---@param pool Pool
---@return string[]
function plan.hooks(pool)
    local hooks = {}
    for _, hook in ipairs(HOOKS) do
        if pool.hooks[hook] and (hook ~= "on_saturated" or sizes.queue_can_fill(pool)) then
            hooks[#hooks + 1] = hook
        end
    end
    return hooks
end

---@param pool Pool
---@return string[] paths under templates/
---@return table<string, boolean> features
function plan.fragments(pool)
    local paths = {}
    ---@param list Paths
    local function add(list)
        for _, path in ipairs(list) do
            paths[#paths + 1] = path and path .. ".c" or nil
        end
    end

    local family = FAMILIES[pool.queue](pool)
    local per_cpu = pool.core_size.per_cpu or pool.max_size.per_cpu
    local has_queue = pool.queue ~= "handoff"
    local starts, stops = pool.hooks.on_thread_start ~= nil, pool.hooks.on_thread_stop ~= nil
    local policy = sizes.queue_can_fill(pool) and pool.policy
    local is_serial = not (pool.resizable or pool.max_size.per_cpu or pool.max_size.count > 1)
    local worker_runs = policy == "block" and pool.queue ~= "delay" and not is_serial
    local runs_here = policy == "caller_runs" or worker_runs or pool.queue == "stealing"
    local has_drop = plan.has_drop(pool)
    local steps_out = runs_here
        or has_drop
        or pool.hooks.on_terminated
        or (policy and pool.hooks.on_saturated)

    local is_shared = family.loop[3] == "shared/loop"
    local features = {
        SHARED_QUEUE = is_shared,
        HANDOFF = not has_queue,
        TIMERS = pool.queue == "delay",
        STEALING = pool.queue == "stealing",
        FIFO = (is_shared and pool.queue ~= "priority") or pool.queue == "stealing",
        HEAP = pool.queue == "priority",
        ELASTIC_HEAP = pool.queue == "priority" and not pool.capacity,
        CAPACITY = pool.capacity ~= nil,
        THREADS_FIRST = is_shared and pool.growth == "threads_first",
        BLOCKED_SIGNALS = pool.signals == "blocked",
        COMPLETIONS = pool.completions,
        DROP = has_drop,
        PRESTART = pool.prestart,
        RESIZE = pool.resizable,
        SWEEP = family.admit[2] == "timer/sweep",
        POLICY = policy ~= false,
        WORKER_RUNS = worker_runs,
        PAGES = pool.queue == "unbounded" or pool.queue == "stealing",
        PER_CPU = per_cpu,
        NESTING = false,
        ALLOCATOR = false,
    }
    for _, hook in ipairs(HOOKS) do
        features[hook:upper()] = false
    end
    for _, hook in ipairs(plan.hooks(pool)) do
        features[hook:upper()] = true
    end
    add(platform.fragments(features))
    add({ "core/lock", "core/spin", "core/waiter", "core/future", "core/job" })
    add(family.storage)
    add({ "core/executor", "core/monitor", "core/frame", steps_out and "core/step_out" or false })
    add(family.queue)
    add({ pool.completions and "feature/completions", "core/termination" })
    add({ has_drop and "feature/drop", "core/outcome", has_queue and "shared/withdraw" })
    add({ runs_here and "feature/run_here" })
    -- Before the hooks, since on_terminated is only for a pool whose prestart has succeeded.
    add({ pool.prestart and false })
    for _, hook in ipairs(plan.hooks(pool)) do
        add({ (hook:find("^on_t") or false) and "feature/" .. hook })
    end
    add({ not starts and "core/spawn", has_queue and (starts or stops) and "core/abandon" })
    add({ "core/hire", pool.resizable and "feature/new_limits" })
    add(family.loop)
    add({ "core/main", stops and family.after_stop })
    add(family.admit)
    if policy then
        add({ "policy/room", "policy/" .. policy, worker_runs and false })
    end
    add({ policy and "policy/saturable" or "policy/unsaturable", per_cpu and "feature/per_cpu" })
    add({ "api/lifecycle", "api/stats", "api/submit", "api/futures", "api/invoke", "api/inside" })
    add({ pool.completions and "api/post" })
    add(family.api)
    add({ pool.resizable and has_queue and "feature/resize_backlog" })
    add({ pool.resizable and "feature/resize" })
    return paths, features
end

return plan
