-- `make bench-extra`: what single features cost, and whether anything collapses under growth.

local contenders = require("contenders")

local MAIN = contenders.POOLGEN
local EXTRA = '"$BUILD/bench/poolgen-extra" '
local PROBE = 'bench/probe.sh "$BUILD" '
local ON_ONE_CPU = [[taskset -c "$(taskset -cp $$ | sed 's/.*: //; s/[,-].*//')" ]]

---@type Comparison[]
local suite = {}

---Starts a comparison.
---@param name string
---@param title string
---@param unit string
---@param list? Contender[]
local function compare(name, title, unit, list)
    table.insert(suite, { name = name, title = title, unit = unit, contenders = list or {} })
end

---Adds to the latest comparison.
---@param label string
---@param command string
local function add(label, command)
    table.insert(suite[#suite].contenders, { label = label, command = command })
end

compare("calls", "ways to hand in the tiny task", "ns per task")
add("execute", MAIN .. "spawn")
add("execute, through a function pointer", EXTRA .. "pointer")
add("execute_all, 256 at a time", EXTRA .. "batches")
add("submit, then get each", EXTRA .. "futures")

compare("fork", "fib against plain calls", "ns per fork")
add("plain calls, one thread", EXTRA .. "fib")
add("fork and join, one CPU", ON_ONE_CPU .. MAIN .. "fib")

compare("gzip", "examples/pgzip on 32 MiB", "ms")
add("2 workers", PROBE .. "gzip 2")
add("1 worker", PROBE .. "gzip 1")

local grain = contenders.with_peers("grain", EXTRA .. "grain")
compare("grain", "the smallest task for which two workers beat one thread", "ns", grain)

compare("tasks", "spawn at ten times the size", "ns per task")
add("1,000,000", MAIN .. "spawn")
add("10,000,000", MAIN .. "spawn 10000000")

compare("timers", "timers at ten times the size", "ns per timer")
add("500,000", MAIN .. "timers")
add("5,000,000", MAIN .. "timers 5000000")
suite[#suite].goals = { { subject = "5,000,000", versus = "500,000", within = 1.5 } }

compare("workers", "spawn with more workers", "ns per task")
for _, count in ipairs({ 2, 8, 32, 128 }) do
    add(count .. " workers", EXTRA .. "workers" .. count)
end

compare("producers", "spawn with more producers", "ns per task")
add("1 producer", MAIN .. "spawn")
for _, count in ipairs({ 8, 32, 128 }) do
    add(count .. " producers", EXTRA .. "producers" .. count)
end

for workload in ("spawn spawn4 serial bounded cached fib roundtrip"):gmatch("%S+") do
    compare("pinned-" .. workload, "every thread on one CPU", "ns each")
    add("all CPUs", MAIN .. workload)
    add("one CPU", ON_ONE_CPU .. MAIN .. workload)
end
add("one CPU, spin = 0", ON_ONE_CPU .. EXTRA .. "roundtrip")

compare("latency", "from submit to start", "median ns")
add("1,000 tasks a second", EXTRA .. "latency-low")
add("1,000,000 tasks a second", EXTRA .. "latency-high")
add("the same, the producer on its own CPU", EXTRA .. "latency-apart")

compare("size", "object file by preset", "bytes")
for _, preset in ipairs({ "fixed", "single", "cached", "scheduled", "work_stealing" }) do
    add(preset, PROBE .. "size " .. preset)
end

compare("generate", "the generator's own time", "ms")
add("100 tasks", PROBE .. "generate 100")
add("1,000 tasks", PROBE .. "generate 1000")

return suite
