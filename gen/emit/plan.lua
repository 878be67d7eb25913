-- Decides which fragments a pool gets, and in what order.

local platform = require("emit.platform")

local plan = {}

---Fragments by path under templates/, less ".c". A `false` in place of one is skipped.
---@alias Paths (string|false)[]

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
    ---@param folder string
    ---@param is_wanted boolean
    ---@param names string separated by spaces
    local function add_from(folder, is_wanted, names)
        for name in names:gmatch("%S+") do
            add({ is_wanted and folder .. "/" .. name })
        end
    end

    -- All that holds the user's names comes before the system's headers.
    add({ "platform/compiler", "task/dispatch", has.LOOPS and "sources/loops/ranges" })

    -- What needs nothing of the pool.
    add(platform.fragments(has))
    add_from("base", true, "memory list waiter lock spin")
    add({ (has.CONFIGURABLE or has.METRICS) and "base/utf8" })
    add_from("task", true, "job future quarry ending")
    add({ has.TASK_NAMES and "task/names" })
    add({ has.GROUPS and "gates/groups/type", has.LANES and "gates/lanes/type" })
    add({ has.METRICS and "instruments/histogram" })
    add_from("sources/ring", has.FIFO, "ring slots chunks window holes ends")
    add({ has.TRAILS and "sources/ring/trails", has.PRIORITY and "sources/priority/levels" })
    add({ has.STEALING and "sources/forks/deque", has.LOOPS and "sources/loops/door" })
    add_from("gates/timers", has.TIMERS, "wheel calendar")

    -- The pool, and waiting in it.
    add_from("pool", true, "pool upcalls frame")
    add({ has.MANUAL_CLOCK and "instruments/manual_time" or "pool/time" })
    add({ has.GROUPS and "gates/groups/limits" })
    add_from("pool", true, "inherited presence waiting awaited")
    add({ has.PLACES and "pool/places", has.LIMITED_ROOM and "pool/room" })
    add({ has.RECORDS and "pool/records" })
    add({ has.CHECKS and "instruments/checks", has.TIMING and "instruments/report" })
    add({ has.TIMING and "instruments/running" })
    add({ has.TRACE and "instruments/trace", has.METRICS and "instruments/metrics" })
    add({ has.TIMING and "instruments/timing", "pool/accept" })
    add({ "idle/word", has.ALARM and "idle/alarm", "idle/wake" })
    add({ has.GLANCES and "idle/glance" })
    add({ has.BLOCKING and "load/roles", has.MAX_WAIT and "load/pace" })
    add({ "results/race", has.COMPLETIONS and "results/completions", "results/publish" })

    -- Where workers find work, and what holds it back.
    add({ has.PRIORITY and has.LANES and "gates/lanes/contenders" })
    add({ has.FIFO and "sources/fifo" or "sources/priority/queue", has.READY and "sources/ready" })
    add({ has.HEIRS and "sources/heirs" })
    add_from("sources/forks", has.STEALING, "roster thief own_tasks")
    add_from("sources/loops", has.LOOPS, "pieces open helpers")
    add({ (has.GROUPS or has.LANES) and "gates/stripes" })
    add({ has.DEPENDENCIES and "gates/dependencies/nodes" })
    add_from("gates/groups", has.GROUPS, "family members cancel expiry")
    add_from("gates/lanes", has.LANES, "jams turns room getters")
    add({ has.LANE_TIMERS and "gates/lanes/scheduled" })
    add({ has.LANES and has.DEPENDENCIES and "gates/lanes/dependents" })
    add_from("gates/dependencies", has.DEPENDENCIES, "dependents edges")
    add_from("gates/timers", has.TIMERS, has.SWEEP and "timers series sweep" or "timers series")
    add({ has.TIMER_GATE and "gates/timers/due" })

    -- Workers.
    add({ has.BLOCKING and "load/spares" or "load/no_spares" })
    add({ "workers/backlog", has.MAX_WAIT and "load/lateness" })
    add({ "workers/take", has.RESIZE and "workers/surplus" })
    add({ has.ON_DONE and "results/on_done" })
    add({ has.DEPENDENCIES and "gates/dependencies/ancestors" })
    add_from("gates/lanes", has.LANES, has.COMPLETIONS and "needs posts" or "needs")
    add({ has.GROUPS and "gates/groups/needs", has.COMPLETIONS and "results/needs" })
    add_from("workers", true, "end run needs stalls")
    add({ has.VACANCIES and "workers/vacancies", "workers/seats", "workers/staffing" })
    add({ has.ON_TERMINATED and "workers/on_terminated" })
    add({ "workers/termination", has.ON_THREAD_START and "workers/start_hook" })
    add({ "workers/start", has.FIFO and "idle/flood" })
    add({ has.BUILDERS and "idle/builder" })
    add_from("workers", true, "search worker await")

    -- The way in.
    add({ has.MAX_WAIT and "admission/max_wait" })
    add({ "admission/place", "admission/admit", has.LIMITED_ROOM and "admission/await_place" })
    add_from("admission", has.POLICY, ("room policy/%s saturation"):format(pool.policy))
    add({
        has.RUNS and "admission/runs",
        "admission/hand_in",
        has.ON_THREAD_START and "workers/set_up",
    })

    -- The calls.
    add({ has.CONFIGURABLE and "pool/configurable" or "pool/settings" })
    add_from("api", true, "create submit futures invoke inside")
    add({ has.TIMERS and "api/schedule", has.STEALING and "api/fork" })
    add({ (has.COMPLETIONS or has.ON_DONE) and "api/post" })
    add({ has.COMPLETIONS and "api/take", has.GROUPS and "api/groups" })
    add({ has.LANES and "api/lanes", has.RESIZE and "api/resize" })
    add_from("api/loops", has.LOOPS, has.REDUCE and "caller reduction for" or "caller for")
    add({ has.DEPENDENCIES and "api/dependencies" })
    add({ has.CLOCK and "api/clock", "api/shutdown", "api/stats" })
    add({ has.METRICS and "instruments/prometheus" })
    return paths
end

return plan
