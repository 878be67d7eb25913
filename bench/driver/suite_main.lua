-- `make bench`: poolgen against its peers, and the goals.

local contenders = require("contenders")

---@param name string
---@param title string
---@param unit string
---@param ... Goal
---@return Comparison
local function workload(name, title, unit, ...)
    local list = contenders.with_peers(name)
    return { name = name, title = title, unit = unit, contenders = list, goals = { ... } }
end

local SIX_TIMES_THE_JDK = { versus = "JDK", faster = 6 }

---@type Comparison[]
return {
    workload(
        "spawn",
        "one producer",
        "ns per task",
        SIX_TIMES_THE_JDK,
        { versus = "JDK ForkJoin", faster = 1.2 }
    ),
    workload("spawn4", "four producers", "ns per task", SIX_TIMES_THE_JDK),
    workload("serial", "one worker, in order", "ns per task", SIX_TIMES_THE_JDK),
    workload("bounded", "a full queue blocks", "ns per task", { versus = "JDK", faster = 4 }),
    workload("roundtrip", "submit, then wait", "ns per call", { versus = "rayon", faster = 8 }),
    workload(
        "cached",
        "direct hand-off",
        "ns per task",
        { versus = "JDK", faster = 2 },
        { versus = "JDK", note = "peak threads", within = 1 }
    ),
    workload("fib", "fork and join", "ns per fork", { versus = "rayon", faster = 3 }),
    workload("timers", "schedule and cancel", "ns per timer", { versus = "JDK", faster = 4 }),
    workload("lateness", "timer accuracy", "median ns late", { versus = "JDK", faster = 1.5 }),
    workload("trickle", "a task every ms", "CPU ns per task", { versus = "GLib", within = 1.1 }),
    workload("memory", "a million queued", "bytes per task", { limit = 17 }),
}
