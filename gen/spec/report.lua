-- The errors and warnings of one spec, gathered so that a single run shows them together.

local spelling = require("spelling")

local MAX_ERRORS = 20

---@alias Place integer|string a line of the spec, or the `-D` argument that overrode it

---@class Report
---@field path string
---@field errors integer
---@field warnings integer
---@field private entries {line: integer, order: integer, text: string}[]
---@field private seen table<string, true>
local Report = {}
Report.__index = Report

---@param path string
---@return Report
function Report.new(path)
    return setmetatable({ path = path, errors = 0, warnings = 0, entries = {}, seen = {} }, Report)
end

---@private
---@param severity string
---@param place Place?
---@param message string
function Report:add(severity, place, message)
    local line = type(place) == "number" and place or 0
    local where = line > 0 and self.path .. ":" .. line or self.path
    if type(place) == "string" then
        message = place .. ": " .. message
    end
    local text = spelling.printable(where .. ": " .. severity .. ": " .. message)
    if not self.seen[text] then
        self.seen[text] = true
        table.insert(self.entries, { line = line, order = #self.entries, text = text })
    end
end

---@param place Place? nil for the file as a whole
---@param message string
function Report:error(place, message)
    self.errors = self.errors + 1
    if not self:is_full() then
        self:add("error", place, message)
    end
end

---A pass stops at this, so that no number of mistakes makes it slow.
---@return boolean # whether there are more errors than are shown
function Report:is_full()
    return self.errors > MAX_ERRORS
end

---@param place Place
---@param message string
function Report:warning(place, message)
    self.warnings = self.warnings + 1
    self:add("warning", place, message)
end

---@return string # a line for each message, in the order of the spec
function Report:text()
    table.sort(self.entries, function(a, b)
        return a.line < b.line or (a.line == b.line and a.order < b.order)
    end)
    local lines = {}
    for i, entry in ipairs(self.entries) do
        lines[i] = entry.text .. "\n"
    end
    if self:is_full() then
        local text = "%s: error: checking stopped after %d errors; correct these first"
        table.insert(lines, spelling.printable(text:format(self.path, MAX_ERRORS)) .. "\n")
    end
    return table.concat(lines)
end

return Report
