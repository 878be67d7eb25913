-- Words and Markdown tables for measured comparisons.

local report = {}

---@param value number
---@return string # with one decimal below 100, and with thousands marked
function report.number(value)
    if value == math.huge then
        return "never"
    elseif value < 100 then
        return ("%.1f"):format(value)
    end
    return (("%.0f"):format(value):reverse():gsub("%d%d%d", "%0,"):reverse():gsub("^,", ""))
end

---@param results Result[]
---@param label string?
---@param note string?
---@return number? # nil if that contender did not run
local function figure_of(results, label, note)
    for _, result in ipairs(results) do
        if result.label == label then
            return note and result.notes[note] or result.median
        end
    end
end

---@param goal Goal
---@param results Result[]
---@return string
local function verdict(goal, results)
    local ours = assert(figure_of(results, goal.subject or results[1].label, goal.note))
    local theirs = figure_of(results, goal.versus, goal.note)
    local wanted, got, met
    if goal.limit then
        wanted, got, met = "at most " .. goal.limit, report.number(ours), ours <= goal.limit
    elseif not theirs then
        return ("Goal against %s: not measured."):format(goal.versus)
    elseif goal.faster then
        wanted = ("at least %gx better than %s"):format(goal.faster, goal.versus)
        got, met = ("%.2fx"):format(theirs / ours), theirs / ours >= goal.faster
    else
        wanted = ("%s within %gx of %s"):format(goal.note or "cost", goal.within, goal.versus)
        got, met = ("%.2fx"):format(ours / theirs), ours / theirs <= goal.within
    end
    return ("Goal, %s: %s, %s."):format(wanted, got, met and "met" or "MISSED")
end

---@param result Result
---@return string
local function notes_of(result)
    local notes = {}
    for name, value in pairs(result.notes) do
        table.insert(notes, name .. " " .. report.number(value):gsub("%.0$", ""))
    end
    table.sort(notes)
    return table.concat(notes, ", ")
end

---@param comparison Comparison
---@param results Result[]
---@return string
function report.section(comparison, results)
    local width = 12
    for _, result in ipairs(results) do
        width = math.max(width, #result.label)
    end
    local row = "| %-" .. width .. "s | %9s | %19s | %7s | %s |"
    local lines = {
        ("### %s: %s (%s)\n"):format(comparison.name, comparison.title, comparison.unit),
        row:format("", "median", "range", "ratio", "notes"),
        row:format("---", "--:", "--:", "--:", "---"),
    }
    for _, result in ipairs(results) do
        local median = report.number(result.median)
        local range = report.number(result.low) .. " to " .. report.number(result.high)
        local finite = math.max(result.median, results[1].median) < math.huge
        local ratio = finite and ("%.2fx"):format(result.median / results[1].median) or ""
        table.insert(lines, row:format(result.label, median, range, ratio, notes_of(result)))
    end
    table.insert(lines, "")
    for _, goal in ipairs(comparison.goals or {}) do
        table.insert(lines, verdict(goal, results) .. "\n")
    end
    return table.concat(lines, "\n") .. "\n"
end

return report
