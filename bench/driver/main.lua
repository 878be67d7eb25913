-- Runs a suite: `main.lua main|extra`. bench/build.mk passes BUILD, MAKE, WORKLOADS, PEERS, ROUNDS
-- and CHART in the environment. Tables go to standard output and progress to standard error.

package.path = arg[0]:gsub("main%.lua$", "?.lua;") .. package.path
local chart = require("chart")
local measure = require("measure")
local peers = require("peers")
local report = require("report")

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

---@param peer Peer
---@return boolean? built
local function build(peer)
    local log = ("%s/bench/%s.log"):format(os.getenv("BUILD"), peer.name)
    local built = os.execute(('$MAKE "$BUILD/bench/%s" >"%s" 2>&1'):format(peer.program, log))
    if not built then
        local note = "Skipping %s, which did not build (see %s). On Debian it needs: %s"
        tell(note, peer.label, log, peer.packages)
    end
    return built
end

---Builds the peers that are needed, and takes out those that were not chosen or did not build.
---@param comparisons Comparison[]
local function keep_present(comparisons)
    local wanted, built = {}, {}
    for _, peer in ipairs(chosen("PEERS", peers)) do
        wanted[peer] = true
    end
    for _, comparison in ipairs(comparisons) do
        local present = {}
        for _, contender in ipairs(comparison.contenders) do
            local peer = contender.peer
            if wanted[peer] then
                wanted[peer], built[peer] = nil, build(peer)
            end
            if not peer or built[peer] then
                table.insert(present, contender)
            end
        end
        comparison.contenders = present
    end
end

---@param command string
---@return string
local function first_line_of(command)
    local pipe = assert(io.popen(command))
    local line = pipe:read("l")
    pipe:close()
    return line or "unknown"
end

---@type Section[]
local suite = require("suite_" .. arg[1])
local comparisons = {}
for _, section in ipairs(suite) do
    table.move(section.comparisons, 1, #section.comparisons, #comparisons + 1, comparisons)
end
comparisons = chosen("WORKLOADS", comparisons)
local rounds = tonumber((os.getenv("ROUNDS") or ""):match("^[1-9]%d*$") or "")
if not rounds then
    return refuse("ROUNDS is a whole number, at least 1")
end

keep_present(comparisons)
local rounds_of, runs, ended = {}, 0, 0
for _, comparison in ipairs(comparisons) do
    if #comparison.contenders > 0 then
        rounds_of[comparison] = comparison.exact and 1 or rounds
        runs = runs + rounds_of[comparison] * #comparison.contenders
    end
end

---@param comparison Comparison
---@return Measured? # nil if a contender failed
local function take(comparison)
    local results, failed = measure(
        comparison.contenders,
        rounds_of[comparison],
        function(label, figure)
            ended = ended + 1
            tell("[%d/%d] %s, %s: %s", ended, runs, comparison.name, label, report.number(figure))
        end
    )
    if not results then
        return tell("bench: FAILED: %s", failed)
    end
    return { comparison = comparison, results = results }
end

local caption = {
    first_line_of("sed -n 's/^model name.*: //p' /proc/cpuinfo"),
    ("%s CPUs, %s"):format(first_line_of("nproc"), first_line_of("uname -sm")),
    ("Medians of %d alternating %s"):format(rounds, rounds == 1 and "round" or "rounds"),
}
print(table.concat(caption, ". ") .. ". Lower is better.\n")

local measured = {}
for _, section in ipairs(suite) do
    local rows = {}
    for _, comparison in ipairs(section.comparisons) do
        rows[#rows + 1] = rounds_of[comparison] and take(comparison)
    end
    if #rows > 0 then
        io.stdout:write(report.section(section.title, rows)):flush()
        table.move(rows, 1, #rows, #measured + 1, measured)
    end
end
if ended < runs then
    os.exit(1)
end

local path = os.getenv("CHART")
if path and not os.execute("command -v gnuplot >/dev/null") then
    tell("Skipping the chart. On Debian it needs: gnuplot-nox")
elseif path then
    assert(chart(path, measured, caption), "gnuplot failed")
    tell("Drew %s", path)
end
