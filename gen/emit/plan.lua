-- Decides which fragments a pool gets, and in what order.

local platform = require("emit.platform")
local queues = require("spec.queues")

local plan = {}

---Fragments by path under templates/, less ".c". A `false` in place of one is skipped.
---@alias Paths (string|false)[]

---What a family brings; templates/core/family.c is its interface.
---@class Family
---@field storage Paths needs nothing of the pool
---@field state Paths where its jobs wait
---@field work Paths admission and the worker loop
---@field api Paths

---@param has Features
---@return Paths
local function fifo(has)
    local chunks = has.CAPACITY and "queue/chunks_reserved" or "queue/chunks_elastic"
    return { "queue/slots", chunks, "queue/fifo" }
end

---@type table<FamilyName, fun(has: Features): Family>
local FAMILIES = {
    shared = function(has)
        return {
            storage = has.FIFO and fifo(has) or { "queue/heap" },
            state = { "core/waking", "queue/ends", has.CAPACITY and "shared/room", "shared/queue" },
            work = {
                "shared/enqueue",
                has.THREADS_FIRST and "shared/threads_first" or "shared/queue_first",
                has.BULK and "shared/bulk",
                has.LATE_LEAVING and "shared/leavers",
                "shared/loop",
            },
            api = {},
        }
    end,
    handoff = function()
        return {
            storage = {},
            state = { "handoff/looking", "handoff/family" },
            work = { "handoff/admit", "handoff/loop" },
            api = {},
        }
    end,
    timer = function(has)
        return {
            storage = { "timer/wheel", "timer/calendar" },
            state = { "timer/family" },
            work = { "timer/admit", "timer/loop", has.SWEEP and "timer/sweep" },
            api = { "timer/schedule" },
        }
    end,
    steal = function(has)
        return {
            storage = { "steal/deque", table.unpack(fifo(has)) },
            state = { "core/waking", "queue/ends", "steal/sources" },
            work = { "steal/admit", "steal/thief", "steal/loop", "steal/help" },
            api = { "steal/fork" },
        }
    end,
}

---@param pool Pool
---@param has Features
---@return string[] paths under templates/
function plan.fragments(pool, has)
    local paths = {}
    ---@param list Paths
    local function add(list)
        for _, path in ipairs(list) do
            paths[#paths + 1] = path and path .. ".c" or nil
        end
    end
    local family = FAMILIES[queues[pool.queue].family](has)

    -- All that holds the user's names comes before the system's headers.
    add({ "platform/compiler", "core/dispatch", has.LOOPS and "feature/loop_ranges" })

    -- What needs nothing of the pool.
    add(platform.fragments(has))
    add({ "core/memory", "core/list" })
    add({ "core/waiter", has.LANES and "feature/lane_yield" })
    add({ "core/lock", "core/spin", "core/job", "core/future" })
    add({ has.POSTS and "core/posts", has.TASK_NAMES and "feature/task_names" })
    add({ has.GROUPS and "feature/group_type", has.LANES and "feature/lane_type" })
    add({ has.METRICS and "feature/histogram" })
    add(family.storage)

    -- The pool, and waiting in it.
    add({ "core/pool", "core/family", "core/forward", "core/frame", "core/inherited" })
    add({ has.MANUAL_CLOCK and "feature/manual_time" or "core/time", "core/monitor" })
    add({ has.STEP_OUT and "core/step_out", "core/census", has.CHECKS and "feature/checks" })
    add({ has.TIMING and "feature/report", has.TRACE and "feature/trace" })

    -- A task's way in.
    add({ has.RECORDS and has.QUEUE and "core/record_blocks", has.RECORDS and "core/records" })
    add({ has.GROUPS and "feature/group_members", has.LANES and "feature/lane_turns" })
    add({ has.HELD_JOBS and "core/held", "core/accept", has.LIMITED_ROOM and "policy/claim" })

    -- Its run and its end.
    add({ has.COMPLETIONS and "feature/completions" })
    add({ has.ON_TERMINATED and "feature/on_terminated" })
    add({ "core/termination", "core/observers", has.DROP and "feature/drop", "core/ending" })
    add({ has.METRICS and "feature/metrics", has.TIMING and "feature/timing" })
    add({ "core/run", has.QUICK_ENDS and "core/quick_end" })
    if has.BACKLOG then
        add({ (has.POSTS or has.GROUPS or has.TIMERS) and "core/hand_back", "core/withdraw" })
    end

    -- Workers.
    add({ "core/seats", has.THREAD_HOOKS and "feature/thread_hooks", "core/start" })
    add({ has.ASSIGNMENT and "core/assign", has.STRANDED_JOBS and "core/stranded" })
    add({ has.HELD_JOBS and "core/serve" })
    add(family.state)
    add({ has.LANES and "feature/lane_deadlock", has.LANES and "feature/lane_tasks" })
    add({ has.LOANS and "feature/lane_loan" })
    add({ has.RESIZE and "feature/resize" })
    add({ has.LOOPS and "feature/loop_pieces", has.LOOPS and "feature/loop_helpers" })
    add({ has.LEFT_LOOPS and "feature/loop_leaving" })
    add(family.work)
    add({ "core/worker" })

    -- A full pool.
    if has.POLICY then
        add({ has.LIMITED_ROOM and "policy/place" })
        add({ has.LANES and "feature/lane_room", "policy/room", "policy/" .. pool.policy })
        add({ has.ON_SATURATED and "feature/on_saturated", "policy/saturation" })
    end

    -- The calls.
    add({ has.CONFIGURABLE and "feature/configurable" or "core/settings", "api/create" })
    add({ "api/submit", "api/futures", "api/invoke", "api/inside" })
    add(family.api)
    add({ has.COMPLETIONS and "api/post", has.GROUPS and "feature/groups" })
    add({ has.LANES and "feature/lanes", has.LOOPS and "feature/loops" })
    add({ has.CLOCK and "feature/clock", "api/shutdown", "api/stats" })
    add({ has.METRICS and "feature/prometheus" })
    return paths
end

return plan
