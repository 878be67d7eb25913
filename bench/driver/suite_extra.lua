-- `make bench-extra`: what single features cost, and whether anything collapses under growth.

local contenders = require("contenders")
local peers = require("peers")

local MAIN = contenders.program("poolgen")
local EXTRA = contenders.program("poolgen-extra")
local SCALE = contenders.program("poolgen-scale")
local COMPOSE = contenders.program("poolgen-compose")
local OPTIONS = contenders.program("poolgen-options")
local PLAIN = contenders.program("plain")
local PROBE = 'bench/probe.sh "$BUILD" '
local ON_ONE_CPU = [[taskset -c "$(taskset -cp $$ | sed 's/.*: //; s/[,-].*//')" ]]

---@type Section[]
local suite = {}
---@type string[]
local columns

---Starts a table.
---@param title string
---@param ... string the columns that `row` fills
local function section(title, ...)
    table.insert(suite, { title = title, comparisons = {} })
    columns = { ... }
end

---@param comparison Comparison
---@return Comparison
local function add(comparison)
    table.insert(suite[#suite].comparisons, comparison)
    return comparison
end

---@param name string
---@param title string
---@param unit string
---@param ... string a command for each column
---@return Comparison
local function row(name, title, unit, ...)
    local list = {}
    for i, command in ipairs({ ... }) do
        local peer = command:find(PLAIN, 1, true) and peers.labelled("Plain pool") or nil
        list[i] = { label = columns[i], command = command, peer = peer }
    end
    return add(contenders.compare(name, title, unit, list))
end

---@param program string
---@param name string
---@param title string
---@param unit string
local function against_peers(program, name, title, unit)
    add(contenders.workload(program, name, title, unit))
end

---@param name string
---@param title string
---@param unit string
---@param command string takes a size
---@param size integer
local function tenfold(name, title, unit, command, size)
    row(name, title, unit, command .. " " .. size, command .. " " .. 10 * size)
end

section("Hundreds of threads")
against_peers(SCALE, "fast-and-slow", "1 fast producer and 1,000 slow", "worst submit, µs")
against_peers(SCALE, "batch-alone", "a batch of a million", "ns per task")
against_peers(SCALE, "batch-beside", "the same beside 256 submitters", "ns per task")
against_peers(SCALE, "polled", "paced submits while stats are polled", "µs per submit")
against_peers(SCALE, "burst", "256 blocking tasks on busy CPUs", "µs until all run")

section("Growth", "Baseline", "Ten times as many")
tenfold("tasks", "500,000 tasks", "ns per task", MAIN .. "spawn", 500000)
tenfold("timers", "100,000 timers", "ns per timer", MAIN .. "timers", 100000)
tenfold("first-timer", "the first of 50,000 timers", "µs late", SCALE .. "first-timer", 50000)
tenfold("wide", "100 workers", "CPU ns per task", SCALE .. "wide", 100)
tenfold("wide-stealing", "100 that steal", "CPU ns per task", SCALE .. "wide-stealing", 100)
tenfold("wide-plain", "100 in the plain pool", "CPU ns per task", PLAIN .. "wide", 100)
tenfold("fork-pairs", "1 worker", "CPU ns per pair", SCALE .. "fork-pairs", 1)
tenfold("interrupt", "200 sleepers", "CPU ns per cancel", SCALE .. "interrupt", 200)
tenfold("timed-out-get", "200 waiters", "CPU ns per call", SCALE .. "timed-out-get", 200)
tenfold("seat", "1,000 busy workers", "CPU ns per new one", SCALE .. "seat", 1000)
tenfold("cancel-group", "behind 100,000 tasks", "ns per member", COMPOSE .. "cancel-group", 100000)
tenfold("short-queue", "200,000 tasks", "KiB resident", SCALE .. "short-queue", 200000)
row("arguments", "400 bytes", "ns per task", SCALE .. "arguments400", SCALE .. "arguments4k")
row(
    "arguments-plain",
    "400 in the plain pool",
    "ns per task",
    PLAIN .. "arguments400",
    PLAIN .. "arguments4k"
)

section("Many lanes", "1,000", "100,000")
row("lanes", "", "ns per task", COMPOSE .. "lanes 1000", COMPOSE .. "lanes 100000")

section("More threads than cores", "2 workers, 1 producer", "8", "32", "128")
for _, entry in ipairs({
    { "workers", "in `spawn`", EXTRA .. "workers2", EXTRA .. "workers" },
    { "producers", "in `spawn`", MAIN .. "spawn", EXTRA .. "producers" },
    { "producers-plain", "in the plain pool", PLAIN .. "spawn", PLAIN .. "producers" },
}) do
    local name, title, baseline, command = table.unpack(entry)
    row(name, title, "ns per task", baseline, command .. 8, command .. 32, command .. 128)
end

section("One CPU", "All CPUs", "Pinned to one")
local PINNED = "spawn spawn4 serial bounded cached fib roundtrip roundtrip-nospin"
for workload in PINNED:gmatch("%S+") do
    local size = workload:find("^roundtrip") and " 4000" or workload == "cached" and " 20000" or ""
    local command = MAIN .. workload .. size
    row("pinned-" .. workload, "", "ns each", command, ON_ONE_CPU .. command)
end

section(
    "Ways to submit a task",
    "`P_execute`",
    "Through a function pointer",
    "`P_execute_all`, 256 at a time",
    "`P_submit`, then `P_get`"
)
row(
    "calls",
    "until all have run",
    "ns per task",
    MAIN .. "spawn",
    EXTRA .. "pointer",
    EXTRA .. "batches",
    EXTRA .. "futures"
)

section("The submitter's own time", "`P_execute`", "`P_execute_all`, 256 at a time")
row("hand-in", "in bursts of 4,096", "ns per task", EXTRA .. "hand-in", EXTRA .. "hand-in-batches")

section("What an option costs", "Without", "With")
row("configurable", "in `bounded`", "ns per task", MAIN .. "bounded", OPTIONS .. "configurable")
row("timers", "in `spawn`, with one pending", "ns per task", MAIN .. "spawn", OPTIONS .. "timers")
row("metrics", "in `spawn`", "ns per task", MAIN .. "spawn", OPTIONS .. "metrics")
row("trace", "in `spawn`", "ns per task", MAIN .. "spawn", OPTIONS .. "trace")
row("library", "`fib` in a shared library", "ns per fork", MAIN .. "fib", OPTIONS .. "fib")

section("Against one thread", "No pool, or one worker", "poolgen")
row("fork", "fib on one CPU", "ns per fork", EXTRA .. "fib", ON_ONE_CPU .. MAIN .. "fib")
row("gzip", "`pgzip` on 16 MiB", "ms", PROBE .. "gzip 1", PROBE .. "gzip 2")

section("The smallest work that beats one thread")
against_peers(EXTRA, "grain", "a task", "ns")
against_peers(COMPOSE, "loop-grain", "a loop", "ns")

section("Latency", "1,000 tasks a second", "1,000,000", "The same, the producer on its own CPU")
row(
    "latency",
    "from submit to start",
    "median ns",
    EXTRA .. "latency-low",
    EXTRA .. "latency-high",
    EXTRA .. "latency-apart"
)

local sizes = {}
section("Size", "`fixed`", "`single`", "`cached`", "`scheduled`", "`work_stealing`")
for i, column in ipairs(columns) do
    sizes[i] = PROBE .. "size " .. column:sub(2, -2)
end
row("size", "code and data at `-O2`", "bytes", table.unpack(sizes)).exact = true

section("The generator", "100 tasks", "1,000 tasks")
row("generate", "", "ms", PROBE .. "generate 100", PROBE .. "generate 1000")

return suite
