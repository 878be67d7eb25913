-- Runs a suite: `main.lua main|extra`. bench/build.mk passes BUILD, MAKE, WORKLOADS, PEERS, ROUNDS
-- and CHART in the environment. Tables go to standard output and progress to standard error.

package.path = arg[0]:gsub("main%.lua$", "?.lua;") .. package.path
local chart = require("chart")
local measure = require("measure")
local peers = require("peers")
local report = require("spec.report")

---@param format string
---@param ... any
local function tell(format, ...)
    io.stderr:write(format:format(...), "\n")
end

---@param format string
---@param ... any
local function refuse(format, ...)
    tell("bench: " .. format, ...)
    os.exit(2)
end

---@generic T
---@param variable string lists names, or says "all" or "none"
---@param items T[] each has a `name`
---@return T[]
local function chosen(variable, items)
    local choice = os.getenv(variable) or "all"
    if choice == "all" or choice == "none" then
        return choice == "all" and items or {}
    end
    local by_name, names, list = {}, {}, {}
    for i, item in ipairs(items) do
        by_name[item.name], names[i] = item, item.name
    end
    for name in choice:gmatch("[^%s,]+") do
        if not by_name[name] then
            refuse("%s has no '%s'; choose from: %s", variable, name, table.concat(names, " "))
        end
        table.insert(list, by_name[name])
    end
    return list
end

---@return table<Peer, boolean> # the chosen peers that could be built
local function build_peers()
    local built = {}
    for _, peer in ipairs(chosen("PEERS", peers)) do
        local log = ("%s/bench/%s.log"):format(os.getenv("BUILD"), peer.name)
        built[peer] = os.execute(('$MAKE "$BUILD/bench/%s" >"%s" 2>&1'):format(peer.program, log))
        if not built[peer] then
            local note = "Skipping %s, which did not build (see %s). On Debian it needs: %s"
            tell(note, peer.label, log, peer.packages)
        end
    end
    return built
end

---@param command string
---@return string
local function first_line_of(command)
    local pipe = assert(io.popen(command))
    local line = pipe:read("l")
    pipe:close()
    return line or "unknown"
end

local suite = chosen("WORKLOADS", require("suite_" .. arg[1]))
local rounds = tonumber((os.getenv("ROUNDS") or ""):match("^[1-9]%d*$") or "")
if not rounds then
    return refuse("ROUNDS is a whole number, at least 1")
end

local built, runs, started = build_peers(), 0, 0
for _, comparison in ipairs(suite) do
    local present = {}
    for _, contender in ipairs(comparison.contenders) do
        if not contender.peer or built[contender.peer] then
            table.insert(present, contender)
        end
    end
    comparison.contenders = present
    runs = runs + rounds * #present
end

local caption = {
    first_line_of("sed -n 's/^model name.*: //p' /proc/cpuinfo"),
    ("%s CPUs, %s"):format(first_line_of("nproc"), first_line_of("uname -sm")),
    ("Medians of %d alternating %s"):format(rounds, rounds == 1 and "round" or "rounds"),
}
print(table.concat(caption, ". ") .. ". Lower is better.\n")

local panels = {}
for _, comparison in ipairs(suite) do
    local results, failed = measure(comparison.contenders, rounds, function(label)
        started = started + 1
        tell("[%d/%d] %s: %s", started, runs, comparison.name, label)
    end)
    if results then
        io.stdout:write(report.section(comparison, results)):flush()
        table.insert(panels, { comparison = comparison, results = results })
    else
        tell("bench: FAILED: %s", failed)
    end
end
if #panels < #suite then
    os.exit(1)
end

local path = os.getenv("CHART")
if path and not os.execute("command -v gnuplot >/dev/null") then
    tell("Skipping the chart. On Debian it needs: gnuplot-nox")
elseif path then
    assert(chart(path, panels, caption), "gnuplot failed")
    tell("Drew %s", path)
end
