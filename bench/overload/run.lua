-- Runs the overload benchmark: `run.lua FOLDER CHART [WORKLOAD...]`, with the programs in FOLDER.
-- Tables go to standard output. Each workload leaves its curves in FOLDER, and the chart has all
-- that are there.

---@class Phase
---@field title string
---@field load number offered, as a multiple of the workload's rate
---@field work integer microseconds of computing in a request

---@class Workload
---@field name string
---@field title string
---@field rate integer requests a second that one CPU could serve, at 2 ms each
---@field latest_start integer milliseconds
---@field is_mixed boolean
---@field phases Phase[]
---@field pools [string, string][] a label, and a pool of main.cpp or "jdk"

local CHARTED_LOADS = { 0.7, 1, 2, 4 }

---@param more Phase[]
---@return Phase[]
local function rising_load_and(more)
    local phases = {}
    for i, load in ipairs(CHARTED_LOADS) do
        phases[i] = { title = load .. " ×", load = load, work = 2000 }
    end
    return table.move(more, 1, #more, #phases + 1, phases)
end

---@type Workload[]
local WORKLOADS = {
    {
        name = "computing",
        title = "Each request computes for 2 ms",
        rate = 500,
        latest_start = 75,
        is_mixed = false,
        phases = rising_load_and({
            { title = "Then 12 ms each", load = 4, work = 12000 },
            { title = "Then 2 ms again", load = 4, work = 2000 },
        }),
        pools = {
            { "max_wait", "untuned" },
            { "Capacity found by hand", "by-hand" },
            { "Plain pool, 1,024", "plain" },
            { "JDK, 1,024", "jdk" },
        },
    },
    {
        name = "mixed",
        title = "Every other one blocks for 20 ms instead",
        rate = 1000,
        latest_start = 100,
        is_mixed = true,
        phases = rising_load_and({}),
        pools = {
            { "max_wait and blocking", "untuned" },
            { "Two pools sized by hand", "pair" },
            { "Plain pool, 1,024", "plain-wide" },
            { "JDK, 1,024", "jdk" },
        },
    },
}

local OPENING = [[
set terminal svg size 960,380 font "Helvetica,Arial,sans-serif,12" background "white"
set output '%s'
set multiplot layout 1,%d
set border 3; set tics nomirror; set key at graph 0.98, 0.42 noenhanced
set xlabel "Offered load, as a multiple of what the CPUs can serve"
set ylabel "Answered in time, a second for each CPU"
set xrange [0.5:4.2]; set yrange [0:*]; set offsets 0, 0, graph 0.05, 0
]]
local CURVE = [['%s' using 1:%d title "%s" with linespoints lw %d pt %d lc rgb "%s"]]
local COLOURS = { "#1f6feb", "#2da44e", "#8c959f", "#cf222e" }

local folder, chart = ...

---@param workload Workload
---@return string
local function curves_of(workload)
    return ("%s/%s.dat"):format(folder, workload.name)
end

---@param workload Workload
---@param pool string
---@return number[] answered for each phase
---@return number[] refused
local function measure(workload, pool)
    local command = {
        "timeout --foreground 60",
        pool == "jdk" and ("java -cp '%s' Overload"):format(folder)
            or ("'%s/overload' %s"):format(folder, pool),
        workload.latest_start,
    }
    for _, phase in ipairs(workload.phases) do
        local rate = math.floor(phase.load * workload.rate + 0.5)
        table.insert(command, ("%d,%d,%d"):format(rate, phase.work, workload.is_mixed and 1 or 0))
    end
    local pipe = assert(io.popen(table.concat(command, " ")))
    local answered, refused = {}, {}
    for line in pipe:lines() do
        local in_time, turned_away = line:match("^(%S+) (%S+)$")
        table.insert(answered, tonumber(in_time))
        table.insert(refused, tonumber(turned_away))
    end
    assert(pipe:close() and #answered == #workload.phases, pool .. " failed")
    return answered, refused
end

---@param workload Workload
local function run(workload)
    local heading = { "| " .. workload.title }
    for _, phase in ipairs(workload.phases) do
        table.insert(heading, phase.title)
    end
    print(table.concat(heading, " | ") .. " | Refused at 0.7 × |")
    print("|---|" .. ("--:|"):rep(#workload.phases + 1))
    local points = { table.unpack(CHARTED_LOADS) }
    for _, pool in ipairs(workload.pools) do
        local answered, refused = measure(workload, pool[2])
        local row = { "| " .. pool[1]:gsub("max_wait", "`%0`"):gsub("blocking", "`%0`") }
        for i, rate in ipairs(answered) do
            table.insert(row, ("%.0f"):format(rate))
            points[i] = points[i] and points[i] .. " " .. rate
        end
        print(("%s | %.0f |"):format(table.concat(row, " | "), refused[1]))
    end
    print()
    local file = assert(io.open(curves_of(workload), "w"))
    assert(file:write(table.concat(points, "\n"), "\n"))
    assert(file:close())
end

local function draw()
    local panels = {}
    for _, workload in ipairs(WORKLOADS) do
        local file = io.open(curves_of(workload))
        if file and file:close() then
            local curves = {}
            for i, pool in ipairs(workload.pools) do
                local width = i == 1 and 3 or 1
                curves[i] =
                    CURVE:format(curves_of(workload), i + 1, pool[1], width, i + 4, COLOURS[i])
            end
            local panel = 'set title "{/:Bold %s}"\nplot %s\n'
            table.insert(panels, panel:format(workload.title, table.concat(curves, ", ")))
        end
    end
    local gnuplot = assert(io.popen("gnuplot", "w"))
    gnuplot:write(OPENING:format(chart, #panels), table.concat(panels), "unset multiplot\n")
    assert(gnuplot:close(), "gnuplot failed")
end

local by_name, names = {}, {}
for i, workload in ipairs(WORKLOADS) do
    by_name[workload.name], names[i] = workload, workload.name
end
for _, name in ipairs(arg[3] and { table.unpack(arg, 3) } or names) do
    run(by_name[name] or error(name .. " is not among " .. table.concat(names, ", "), 0))
end
draw()
