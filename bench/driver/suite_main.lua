-- `make bench`: poolgen against its peers.

local contenders = require("contenders")

local workload = contenders.workload
local MAIN = contenders.program("poolgen")
local COMPOSE = contenders.program("poolgen-compose")
local PROGRAMS = contenders.program("poolgen-programs")

local crowd = workload(MAIN, "crowd", "256 producers", "ns per task")
crowd.charted_note = "submit p99.9, µs"

---@type Section[]
return {
    {
        title = "Whole programs",
        comparisons = {
            workload(PROGRAMS, "compress", "blocks in order", "ms"),
            workload(PROGRAMS, "cholesky", "a tiled matrix", "ms"),
            workload(PROGRAMS, "heat", "many short loops", "ms"),
        },
    },
    {
        title = "Tasks",
        comparisons = {
            workload(MAIN, "spawn", "one producer", "ns per task"),
            workload(MAIN, "spawn4", "four producers", "ns per task"),
            workload(MAIN, "serial", "one worker, in order", "ns per task"),
            workload(MAIN, "bounded", "a full queue blocks", "ns per task"),
            workload(MAIN, "cached", "direct hand-off", "ns per task"),
            workload(MAIN, "roundtrip", "submit, then wait", "ns per call"),
            workload(MAIN, "roundtrip-nospin", "with `spin = 0`", "ns per call"),
            workload(MAIN, "fib", "fork and join", "ns per fork"),
            workload(MAIN, "timers", "schedule and cancel", "ns per timer"),
            workload(MAIN, "lateness", "timer accuracy", "median ns late"),
            workload(MAIN, "trickle", "a task every ms", "CPU ns per task"),
            workload(MAIN, "memory", "a million queued", "bytes per task"),
        },
    },
    {
        title = "A crowd of producers",
        comparisons = {
            crowd,
            workload(MAIN, "crowd-bounded", "a full queue blocks", "ns per task"),
        },
    },
    {
        title = "Groups and lanes",
        comparisons = {
            workload(COMPOSE, "group", "a million members", "ns per task"),
            workload(COMPOSE, "keyed", "in order by key", "ns per task"),
            workload(COMPOSE, "stream", "results in order", "ns per task"),
        },
    },
    {
        title = "Graphs",
        comparisons = { workload(COMPOSE, "graph", "a wavefront", "ns per task") },
    },
    {
        title = "Loops",
        comparisons = {
            workload(COMPOSE, "loop", "4,096 integers", "ns per loop"),
            workload(COMPOSE, "skewed", "uneven rows", "µs per loop"),
            workload(COMPOSE, "loop-trickle", "a loop every ms", "CPU ns per loop"),
        },
    },
}
