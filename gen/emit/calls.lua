-- A pool's public calls. They are what its templates declare, so there is no list to keep.

local conditions = require("emit.conditions")
local plan = require("emit.plan")
local templates = require("emit.templates")
local usage = require("prune.usage")

local calls = {}

local ALWAYS = { create = true, destroy = true }
-- One call, which has another name on Windows.
local TWINS = { completion_fd = "completion_handle", completion_handle = "completion_fd" }

---@class Call
---@field name string less the prefix
---@field prototype string
---@field is_inline boolean the header defines it

---@param path string
---@param has Features
---@return string # the code that the fragment gives to the header's declarations
local function declarations_in(path, has)
    local text, lines, is_inside = templates.read(path), {}, false
    local has_any = text:find("//> into declarations", 1, true)
    for _, line in ipairs(has_any and conditions.resolve(path, text, has) or {}) do
        local hole = line.text:match("^//> into (.+)")
        is_inside = hole == "declarations" or (is_inside and not hole)
        lines[#lines + 1] = is_inside and line.text or nil
    end
    return usage.code(table.concat(lines, "\n"))
end

---All that the pool can have, whatever its `calls` says.
---@param pool Pool
---@param has Features
---@return Call[]
function calls.possible(pool, has)
    local found = {}
    for _, path in ipairs(plan.fragments(pool, has)) do
        local code = declarations_in(path, has)
        for prototype, name, mark in code:gmatch("\n(%a[%w_ *]-[ *]pool_(%a[%w_]*)%b()) ?([;{])") do
            table.insert(found, { name = name, prototype = prototype, is_inline = mark == "{" })
        end
    end
    return found
end

---@param pool Pool
---@param name string less the prefix
---@return boolean # whether the spec lets the pool have it
function calls.is_asked(pool, name)
    for _, asked in ipairs(pool.calls or { name }) do
        if asked == name or asked == TWINS[name] then
            return true
        end
    end
    return ALWAYS[name] == true
end

---@param pool Pool
---@param has Features
---@return table<string, boolean> # the functions that `calls` leaves out, by their whole names
function calls.unasked(pool, has)
    local unasked = {}
    for _, call in ipairs(pool.calls and calls.possible(pool, has) or {}) do
        if not (call.is_inline or calls.is_asked(pool, call.name)) then
            unasked[pool.name .. "_" .. call.name] = true
        end
    end
    return unasked
end

---@param pool Pool
---@param has Features
---@return boolean # whether any call that the pool has takes a future
function calls.take_futures(pool, has)
    for _, call in ipairs(pool.calls and calls.possible(pool, has) or {}) do
        if calls.is_asked(pool, call.name) and call.prototype:find("pool_future") then
            return true
        end
    end
    return not pool.calls
end

return calls
