-- Turns a spec's assignments into settings: known keys, each set once, with clean values.

local keys = require("spec.keys")
local spelling = require("spelling")
local unquoted = require("spec.unquoted")

local settings = {}

---@class Settings
---@field value table<string, any> by key, where the spec gave a good one
---@field place table<string, Place> by key, wherever the spec gave one, good or bad

---@param label string
---@param record Unquoted
---@return string
local function ask_for_quotes(label, record)
    local word = record.text:lower()
    if word == "true" or word == "false" then
        return ("%s is not a Lua value; write %s = %s"):format(record.text, label, word)
    elseif word == "integer.max_value" and label == "max_size" then
        return record.text .. ' is Java; write max_size = "unbounded"'
    end
    return ('%s needs quotes: write %s = "%s"'):format(record.text, label, record.text)
end

---Reads one value, of a setting or a task option.
---@param label string
---@param reader Reader
---@param value any
---@param place Place
---@param report Report
---@return any # nil if it is bad
function settings.read_value(label, reader, value, place, report)
    local record = unquoted.record(value)
    if record then
        -- A name that is called, or is a setting's, was not meant as text.
        if not record.called and not keys.find(record.name) then
            record.explained = true
            report:error(place, ask_for_quotes(label, record))
        end
        return nil
    end
    local clean, complaint = reader(value)
    if complaint then
        report:error(place, label .. " " .. complaint)
    end
    return clean
end

local TASK_OPTIONS = spelling.set("drop fails declare range reduce blocking")

---@param typed string
---@param is_in_spec boolean
---@return string
local function unknown_key(typed, is_in_spec)
    if typed:lower():find("^tasks?$") then
        return 'a task is declared with no equals sign: task "void purge(void)"'
    elseif TASK_OPTIONS[typed] then
        return ('%s goes in braces after its task: task "..." { %s = ... }'):format(typed, typed)
    end
    local meant = keys.suggest(typed)
    local fix = meant and "did you mean " .. meant .. "?"
        or is_in_spec and "remove it, or if it is a variable of your own, declare it `local`"
        or "remove it"
    return ("unknown key %s; %s"):format(spelling.shorten(typed), fix)
end

---@param spec Spec
---@param report Report
---@return table<Key, Assignment> # the one in force for each key
local function choose(spec, report)
    local chosen = {}
    for _, assignments in ipairs({ spec.assignments, spec.overrides }) do
        local is_in_spec = assignments == spec.assignments
        for _, assignment in ipairs(assignments) do
            local key = keys.find(assignment.key)
            if report:is_full() then
                return chosen
            elseif not key then
                report:error(assignment.place, unknown_key(assignment.key, is_in_spec))
            elseif chosen[key] and is_in_spec then
                local fix = key.name == "include" and 'write one list: { "a.h", "b.h" }'
                    or "keep one of the two"
                local message = "%s is already set on line %d; %s"
                report:error(assignment.place, message:format(key.name, chosen[key].place, fix))
            else
                chosen[key] = assignment
            end
        end
    end
    return chosen
end

---@param spec Spec
---@param report Report
---@return Settings
function settings.read(spec, report)
    local chosen = choose(spec, report)
    local given = { value = {}, place = {} }
    for _, key in ipairs(keys.ALL) do
        local assignment = chosen[key]
        if assignment and assignment.value ~= nil then
            given.place[key.name] = assignment.place
            given.value[key.name] =
                settings.read_value(key.name, key.read, assignment.value, assignment.place, report)
        end
    end
    return given
end

---Reports the unset names that no other message has covered.
---@param spec Spec
---@param report Report
function settings.report_unset(spec, report)
    for _, record in ipairs(spec.unset) do
        local name, fix = spelling.shorten(record.name), "set it first, or put it in quotes"
        if record.after_slashes then
            fix = "a comment starts with --"
        elseif record.called and keys.find(name) then
            fix = ("write %s = VALUE"):format(name)
        elseif record.called then
            fix = 'a spec holds lines of KEY = VALUE and task "PROTOTYPE"'
        elseif name == "cpus" then
            fix = 'the CPUs are counted when the pool is created, so write "cpus" or "2*cpus"'
        end
        if not record.explained then
            report:error(record.line, ("%s is not defined; %s"):format(name, fix))
        end
    end
end

return settings
