-- Markdown tables for measured comparisons: a row for each, and a column for each contender.

local peers = require("peers")

---@class Measured
---@field comparison Comparison
---@field results Result[]

local report = {}

---@param value number
---@return string # with one decimal below 100, and with thousands marked
function report.number(value)
    if value == math.huge then
        return "never"
    elseif value < 99.95 then
        return ("%.1f"):format(value)
    end
    return (("%.0f"):format(value):reverse():gsub("%d%d%d", "%0,"):reverse():gsub("^,", ""))
end

---@param text string
---@param value number
---@param first number? the row's first figure
---@return string
local function with_ratio(text, value, first)
    if not first or first <= 0 or math.max(value, first) == math.huge then
        return text
    end
    local ratio = value / first
    local digits = ratio < 0.1 and "%.2g" or ratio < 9.995 and "%.2f" or "%.0f"
    return ("%s (%sx)"):format(text, digits:format(ratio))
end

---@param rows Measured[]
---@return string[] # in order of appearance, but with the peers last and in their own order
local function columns_of(rows)
    local columns, seen = {}, {}
    for _, row in ipairs(rows) do
        for _, result in ipairs(row.results) do
            if not seen[result.label] and not peers.labelled(result.label) then
                table.insert(columns, result.label)
            end
            seen[result.label] = true
        end
    end
    for _, peer in ipairs(peers) do
        if seen[peer.label] then
            table.insert(columns, peer.label)
        end
    end
    return columns
end

---@param results Result[]
---@return table<string, string> # by column
local function figure_cells(results)
    local cells = {}
    for i, result in ipairs(results) do
        local text = report.number(result.median)
        if i > 1 then
            text = with_ratio(text, result.median, results[1].median)
        elseif result.low < result.high then
            local low, high = report.number(result.low), report.number(result.high)
            text = low == high and text or ("%s (%s to %s)"):format(text, low, high)
        end
        cells[result.label] = text
    end
    return cells
end

---@param results Result[]
---@param note string
---@return table<string, string> # by column
local function note_cells(results, note)
    local cells = {}
    for i, result in ipairs(results) do
        local value = result.notes[note]
        if value then
            local text = report.number(value):gsub("%.0$", "")
            cells[result.label] = with_ratio(text, value, i > 1 and results[1].notes[note] or nil)
        end
    end
    return cells
end

---@param results Result[]
---@return string[] # the names of the notes that the first contender with any has
local function notes_of(results)
    for _, result in ipairs(results) do
        if #result.note_names > 0 then
            return result.note_names
        end
    end
    return {}
end

---@param title string
---@param rows Measured[]
---@return string
function report.section(title, rows)
    local columns = columns_of(rows)
    local lines = {
        ("### %s\n"):format(title),
        "| | " .. table.concat(columns, " | ") .. " |",
        "|---|" .. ("--:|"):rep(#columns),
    }
    local function add_line(heading, cells)
        local line = "| " .. heading .. " |"
        for _, column in ipairs(columns) do
            line = line .. (cells[column] and " " .. cells[column] or "") .. " |"
        end
        table.insert(lines, line)
    end
    for _, row in ipairs(rows) do
        local about = row.comparison
        local words = about.title == "" and about.unit or about.title .. ", " .. about.unit
        add_line(("`%s`: %s"):format(about.name, words), figure_cells(row.results))
        for _, note in ipairs(notes_of(row.results)) do
            add_line("… " .. note, note_cells(row.results, note))
        end
    end
    return table.concat(lines, "\n") .. "\n\n"
end

return report
