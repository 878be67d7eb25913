-- First pass: runs the text of a spec and records what it assigns and declares, with line numbers.

local keys = require("spec.keys")
local library = require("spec.library")
local pitfalls = require("spec.pitfalls")
local sandbox = require("spec.sandbox")
local spelling = require("spelling")
local unquoted = require("spec.unquoted")

local load = {}

load.MAX_BYTES = 1024 * 1024
local MAX_TASKS = 1024
local MAX_MENTIONS = 1024
local OUT_OF_REACH = spelling.set([[
    _G collectgarbage coroutine debug dofile getmetatable io load loadfile next os package pcall
    print rawget rawset require setmetatable utf8 xpcall
]])

---@class Override
---@field key string
---@field value string

---@class Assignment
---@field key string as typed
---@field value any
---@field place Place

---@class TaskEntry
---@field prototype any
---@field options any
---@field line integer

---@class Spec
---@field path string
---@field assignments Assignment[]
---@field overrides Assignment[] from the command line
---@field tasks TaskEntry[]
---@field unset Unquoted[] every reading of a name that had no value
---@field complete boolean false if its Lua stopped early, so that later lines are missing

---@param override Override
---@return Assignment
local function read_override(override)
    local text = override.value
    return {
        key = override.key,
        value = text ~= "" and (text:match('^"(.*)"$') or text) or nil,
        place = "-D " .. spelling.shorten(override.key .. "=" .. text),
    }
end

---@param spec Spec
---@return fun(prototype: any, options: any): fun(options: any)
local function new_task_function(spec)
    local bytes = 0
    return function(prototype, options)
        bytes = bytes + (type(prototype) == "string" and #prototype or 0)
        if #spec.tasks == MAX_TASKS then
            error("a pool has at most 1,024 tasks; split them among several pools", 0)
        elseif bytes > load.MAX_BYTES then
            error("a pool has at most 1 MiB of prototypes; split them among several pools", 0)
        end
        local entry = { prototype = prototype, options = options, line = sandbox.line() }
        table.insert(spec.tasks, entry)
        return function(later_options)
            entry.options = later_options
            return function()
                error("a task has one table of options; merge them", 0)
            end
        end
    end
end

---The table itself stays empty, so that every read and write of a global comes through here.
---@param spec Spec
---@return table
local function new_environment(spec)
    local globals, assigned, overridden = library.globals(), {}, {}
    globals.task = new_task_function(spec)
    for _, override in ipairs(spec.overrides) do
        local words = { ["true"] = true, ["false"] = false }
        local value = tonumber(override.value or "") or words[override.value]
        overridden[keys.find(override.key) or override.key] = value == nil and override.value
            or value
    end

    local function mention(list, record)
        if #list == MAX_MENTIONS then
            error("too many settings or unset names; declare variables with `local`", 0)
        end
        table.insert(list, record)
        return record
    end

    local function read(_, name)
        if globals[name] then
            return globals[name]
        end
        name = globals.tostring(name)
        local key = keys.find(name) or name
        if overridden[key] ~= nil then
            return overridden[key]
        elseif assigned[key] then
            return assigned[key].value
        elseif OUT_OF_REACH[name] then
            error(name .. " is out of reach in a spec; pass outside values in with -D KEY=VALUE", 0)
        end
        return unquoted.new(
            mention(spec.unset, { name = name, text = name, line = sandbox.line() })
        )
    end

    local function write(_, name, value)
        name = globals.tostring(name)
        local assignment = { key = name, value = value, place = sandbox.line() }
        assigned[keys.find(name) or name] = mention(spec.assignments, assignment)
    end

    return setmetatable({}, { __index = read, __newindex = write })
end

---@param text string
---@return string[]
local function split_lines(text)
    local lines = {}
    for line in (text .. "\n"):gmatch("([^\n]*)\n") do
        table.insert(lines, line)
    end
    return lines
end

---@param spec Spec
---@param text string
---@param report Report
---@return boolean finished
local function run(spec, text, report)
    local lines = split_lines(text)
    local chunk, failure, line = sandbox.compile(text, new_environment(spec))
    if not chunk then
        ---@cast failure string
        ---@cast line integer
        report:error(pitfalls.explain_syntax(lines, line, failure))
        return false
    end
    local finished, result, stopped_at = sandbox.run(chunk)
    if not finished then
        -- Lua's own complaint about an unset name would speak of the table that stands in for it.
        local last = spec.unset[#spec.unset]
        if not (last and last.line == stopped_at and result:find("table")) then
            report:error(stopped_at, result)
        end
        return false
    elseif type(result) == "table" then
        report:error(1, "a spec returns nothing; write each setting as KEY = VALUE on its own line")
        return false
    end
    for _, assignment in ipairs(spec.assignments) do
        local mistake = pitfalls.dropped_value(lines, assignment)
        if mistake then
            report:error(assignment.place, mistake)
        end
    end
    pitfalls.check_locals(lines, report)
    return true
end

---@param path string
---@param text string
---@param overrides Override[]
---@param report Report
---@return Spec?
function load.text(path, text, overrides, report)
    if #text > load.MAX_BYTES then
        report:error(1, "a spec is at most 1 MiB; build repeated tasks in a loop")
        return nil
    end
    -- As Lua reads a file: past a byte-order mark and a #! line, with any system's line ends.
    text = text:gsub("^\239\187\191", ""):gsub("\r\n?", "\n"):gsub("^#![^\n]*", "")
    local line, mistake = pitfalls.not_text(text)
    if mistake then
        report:error(line, mistake)
        return nil
    end

    ---@type Spec
    local spec =
        { path = path, assignments = {}, overrides = {}, tasks = {}, unset = {}, complete = false }
    for i, override in ipairs(overrides) do
        spec.overrides[i] = read_override(override)
    end
    spec.complete = run(spec, text, report)
    return spec
end

return load
