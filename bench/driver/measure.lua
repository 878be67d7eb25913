-- Runs the contenders of a comparison in turn, so that a change in load falls on all of them.

---@class Result
---@field label string
---@field median number
---@field low number
---@field high number
---@field notes table<string, number> medians
---@field note_names string[] in the order of printing

local WATCHDOG = "timeout --foreground 120 "

---@param values number[] sorted in place
---@return number
local function median(values)
    table.sort(values)
    local middle = (#values + 1) / 2
    return (values[math.floor(middle)] + values[math.ceil(middle)]) / 2
end

---@param command string
---@param notes table receives a list of values under each note's name, and the names in order
---@return number? figure nil if the command, or its check of the result, failed
local function run(command, notes)
    local pipe = assert(io.popen(WATCHDOG .. command))
    local last = ""
    for line in pipe:lines() do
        local name, value = line:match("^(.+): (%d+)$")
        if name then
            name = name:gsub(", us$", ", µs") -- the JVM prints ASCII alone in some locales
            if not notes[name] then
                notes[name] = {}
                table.insert(notes, name)
            end
            table.insert(notes[name], tonumber(value))
        end
        last = line
    end
    if not pipe:close() then
        return nil
    end
    return last:lower():find("^inf") and math.huge or tonumber(last)
end

---@param contenders Contender[]
---@param rounds integer
---@param progress fun(label: string, figure: number) called after each run
---@return Result[]? results
---@return string? failed the command that failed
return function(contenders, rounds, progress)
    local figures, notes = {}, {}
    for _ = 1, rounds do
        for i, contender in ipairs(contenders) do
            figures[i], notes[i] = figures[i] or {}, notes[i] or {}
            local figure = run(contender.command, notes[i])
            if not figure then
                return nil, contender.command
            end
            progress(contender.label, figure)
            table.insert(figures[i], figure)
        end
    end

    local results = {}
    for i, contender in ipairs(contenders) do
        local result = { label = contender.label, median = median(figures[i]), notes = {} }
        result.low, result.high = figures[i][1], figures[i][rounds]
        result.note_names = { table.unpack(notes[i]) }
        for _, name in ipairs(result.note_names) do
            result.notes[name] = median(notes[i][name])
        end
        results[i] = result
    end
    return results
end
