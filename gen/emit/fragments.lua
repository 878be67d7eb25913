-- Joins C fragments into one text. A fragment is plain C, but for its options (conditions.lua) and
-- lines that begin `//>`:
--
--   //> TITLE         on the first line: the heading of its section in the output
--   //> insert HOLE   everything given to HOLE goes here, at this indentation
--   //> into HOLE     what follows goes to HOLE; what precedes, to `definitions`
--   //> anything else a note, which is dropped
--
-- Holes are for data: fields, declarations and the code that repeats for each task.

local conditions = require("emit.conditions")
local directives = require("prune.directives")
local templates = require("emit.templates")

local fragments = {}

---@class Section
---@field lines Line[]
---@field path? string its fragment; with none it holds the user's text, and so no directive
---@field title? string
---@field is_users? boolean some of it may be the user's own C

---@class Assembly
---@field paths string[] the fragments that have been added
---@field private prefix string
---@field private features Features
---@field private macros? table<string, boolean>
---@field private locates? boolean
---@field private holes table<string, Section[]>
---@field private filled table<string, boolean>
local Assembly = {}
Assembly.__index = Assembly

local HEADED = { definitions = true, declarations = true }

---Gives identifiers that start with `pool_` or `POOL_` the pool's own prefix.
---@param text string
---@param prefix string
---@return string
function fragments.rename(text, prefix)
    if not (text:find("pool_", 1, true) or text:find("POOL_", 1, true)) then
        return text
    end
    local replacements = { pool_ = prefix .. "_", POOL_ = prefix:upper() .. "_" }
    return (text:gsub("%f[a-z_A-Z0-9][pP]%a%a%a_", replacements))
end

---@param prefix string
---@param features Features
---@param locates? boolean with #line directives that lead back to the templates
---@param macros? table<string, boolean> the compiler's, where it is known whether they are defined
---@return Assembly
function fragments.assembly(prefix, features, locates, macros)
    local assembly = {
        paths = {},
        prefix = prefix,
        features = features,
        locates = locates,
        macros = macros,
        holes = {},
        filled = {},
    }
    return setmetatable(assembly, Assembly)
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
---@param is_own? boolean none of it comes from the spec
function Assembly:fill(hole, text, is_own)
    local lines = {}
    for line in (text .. "\n"):gmatch("([^\n]*)\n") do
        lines[#lines + 1] = { text = line, number = #lines + 1 }
    end
    self:give(hole, { lines = lines, is_users = not is_own })
end

---@private
---@param line string
---@return boolean # false for a note, unless it is for clang-tidy and the text is for tools
function Assembly:keeps(line)
    local note = line:match("^%s*//> ?(.*)")
    return not note
        or note:find("^insert ") ~= nil
        or (self.locates and note:find("^NOLINT") ~= nil)
        or false
end

---@param path string relative to templates/
---@param hole? string where its first section goes
function Assembly:add(path, hole)
    local text = templates.read(path)
    table.insert(self.paths, path)
    local title = not hole and text:match("^//> ([^\r\n]-)%.?\r?\n") or nil
    title = title and fragments.rename(title, self.prefix)
    local section = self:give(hole or "definitions", { lines = {}, path = path, title = title })
    local lines = conditions.resolve(path, text, self.features)
    for _, line in ipairs(self.macros and directives.resolve(lines, self.macros) or lines) do
        local is_note = line.text:find("//>", 1, true)
        local target = is_note and line.text:match("^//> into (.+)")
        if target then
            section = { lines = {}, path = path, title = HEADED[target] and title or nil }
            self:give(target, section)
        elseif not is_note or self:keeps(line.text) then
            line.text = fragments.rename(line.text, self.prefix)
            line.hole = is_note and line.text:match("^%s*//> insert (.+)")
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
---@param hole string
---@return string[]
function Assembly:expand_section(section, hole)
    local lines, expected = {}, nil
    local file = section.path and "templates/" .. section.path or ("<%s>"):format(hole)
    for _, line in ipairs(section.lines) do
        if line.hole then
            local indent = line.text:match("^%s*")
            for _, inner in ipairs(self:expand(line.hole, indent == "")) do
                append(lines, inner ~= "" and indent .. inner or "")
            end
        elseif line.text == "" then
            append(lines, "")
        else
            if self.locates and line.number ~= expected then
                append(lines, ('#line %d "%s"'):format(line.number, file))
            end
            append(lines, line.text)
            expected = line.number + 1
        end
    end
    if lines[#lines] == "" then
        lines[#lines] = nil
    end
    if section.title and #lines > 0 then
        table.insert(lines, 1, ("/* ==== %s ==== */\n"):format(section.title))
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
        local inner = self:expand_section(section, hole)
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

---The text of some sections, in no order and with their holes left open.
---@param is_wanted fun(section: Section): boolean?
---@return string
function Assembly:excerpt(is_wanted)
    local lines = {}
    for _, sections in pairs(self.holes) do
        for _, section in ipairs(sections) do
            for _, line in ipairs(is_wanted(section) and section.lines or {}) do
                lines[#lines + 1] = line.text
            end
        end
    end
    return table.concat(lines, "\n") .. "\n"
end

---Fails if anything was given to a hole that no text so far has had.
function Assembly:check_all_used()
    for hole, sections in pairs(self.holes) do
        if not self.filled[hole] then
            error(("templates/%s: no hole is called '%s'"):format(sections[1].path, hole), 0)
        end
    end
end

return fragments
