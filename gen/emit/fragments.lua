-- Joins C fragments into one text. A fragment is plain C, but for lines that begin `//>`:
--
--   //> insert HOLE              everything given to HOLE goes here, at this indentation
--   //> into HOLE[, if present]  what follows goes to HOLE; what precedes, to `definitions`
--   //> anything else            a note, which is dropped
--
-- There are no conditions: a pool differs from another only in which fragments it gets.

local conditions = require("emit.conditions")
local templates = require("emit.templates")

local fragments = {}

---@class Section
---@field lines string[]
---@field literal? boolean holds the user's text, so no line of it is a directive
---@field source? string the fragment that it came from, unless the hole may be absent

---@class Assembly
---@field private prefix string
---@field private holes table<string, Section[]>
---@field private filled table<string, boolean>
local Assembly = {}
Assembly.__index = Assembly

---Gives identifiers that start with `pool_` or `POOL_` the pool's own prefix.
---@param text string
---@param prefix string
---@return string
function fragments.rename(text, prefix)
    local replacements = { pool_ = prefix .. "_", POOL_ = prefix:upper() .. "_" }
    return (text:gsub("%f[%w_]%a%a%a%a_", replacements))
end

---@param text string
---@return string[]
local function lines_of(text)
    local lines = {}
    for line in (text .. "\n"):gmatch("([^\r\n]*)\r?\n") do
        lines[#lines + 1] = line
    end
    return lines
end

---@param prefix string
---@return Assembly
function fragments.assembly(prefix, features)
    return setmetatable({ prefix = prefix, features = features, holes = {}, filled = {} }, Assembly)
end

---@private
---@param hole string
---@param section Section
---@return Section
function Assembly:give(hole, section)
    self.holes[hole] = self.holes[hole] or {}
    table.insert(self.holes[hole], section)
    return section
end

---Gives finished text to a hole.
---@param hole string
---@param text string
function Assembly:fill(hole, text)
    self:give(hole, { lines = lines_of(text), literal = true })
end

---@param path string relative to templates/
---@param hole? string where its first section goes
function Assembly:add(path, hole)
    local section = self:give(hole or "definitions", { lines = {} })
    for _, kept in ipairs(conditions.resolve(path, templates.read(path), self.features)) do
        local line = fragments.rename(kept.text, self.prefix)
        local target, optional = line:match("^%s*//> into ([^,]+)(.*)")
        if target then
            section = self:give(target, { lines = {}, source = optional == "" and path or nil })
        elseif line:find("^%s*//> insert ") or not line:find("^%s*//>") then
            table.insert(section.lines, line)
        end
    end
end

---Appends a line, but no blank one at the start or after another.
---@param lines string[]
---@param line string
local function append(lines, line)
    if line ~= "" or (lines[#lines] or "") ~= "" then
        lines[#lines + 1] = line
    end
end

---@private
---@param section Section
---@return string[]
function Assembly:expand_section(section)
    local lines = {}
    for _, line in ipairs(section.lines) do
        local indent, hole = line:match("^(%s*)//> insert (.+)")
        if hole and not section.literal then
            for _, inner in ipairs(self:expand(hole, indent == "")) do
                append(lines, inner ~= "" and indent .. inner or "")
            end
        else
            append(lines, line)
        end
    end
    if lines[#lines] == "" then
        lines[#lines] = nil
    end
    return lines
end

---@private
---@param hole string
---@param spaced boolean with a blank line between sections
---@return string[]
function Assembly:expand(hole, spaced)
    self.filled[hole] = true
    local lines = {}
    for _, section in ipairs(self.holes[hole] or {}) do
        local inner = self:expand_section(section)
        if spaced and #inner > 0 then
            append(lines, "")
        end
        table.move(inner, 1, #inner, #lines + 1, lines)
    end
    return lines
end

---@param hole string
---@return string
function Assembly:text(hole)
    return table.concat(self:expand(hole, true), "\n") .. "\n"
end

---Fails if a fragment gave code to a hole that no text so far has had.
function Assembly:check_all_used()
    for hole, sections in pairs(self.holes) do
        for _, section in ipairs(sections) do
            if section.source and not self.filled[hole] then
                error(("%s: no hole is called '%s'"):format(section.source, hole))
            end
        end
    end
end

return fragments
