-- Says why a pool cannot have a name in `calls`, by finding a change to the spec that would add it.

local calls = require("emit.calls")
local features = require("emit.features")
local keys = require("spec.keys")
local spelling = require("spelling")

local missing_calls = {}

---@param pool Pool
---@return string[]
local function names_of(pool)
    local names = {}
    for index, call in ipairs(calls.possible(pool, features.of(pool))) do
        names[index] = call.name
    end
    return names
end

---@return [string, table<string, any>][] # each as a spec says it, and as fields of a Pool
local function changes()
    local list = {}
    for _, key in ipairs(keys.ALL) do
        list[#list + 1] = key.default == false and { key.name .. " = true", { [key.name] = true } }
            or nil
    end
    return table.move({
        { 'queue = "delay"', { queue = "delay" } },
        { 'queue = "stealing"', { queue = "stealing" } },
        { 'clock = "monotonic"', { clock = "monotonic" } },
        { 'clock = "manual"', { clock = "manual" } },
        { "a number for trace", { trace = 1 } },
        { "a task with range = true", { tasks = { { range = true } } } },
    }, 1, 6, #list + 1, list)
end

---@param pool Pool
---@return table<string, string> # for each call that it lacks, the first change that adds it
local function needs(pool)
    local needed = {}
    for _, change in ipairs(changes()) do
        for _, name in ipairs(names_of(setmetatable(change[2], { __index = pool }))) do
            needed[name] = needed[name] or change[1]
        end
    end
    return needed
end

---@param pool Pool
---@param report Report
function missing_calls.report(pool, report)
    local names = pool.calls and names_of(pool) or {}
    local has, needed = spelling.set(table.concat(names, " ")), nil
    for _, name in ipairs(pool.calls or {}) do
        if not has[name] and not report:is_full() then
            needed = needed or needs(pool)
            local bare = name:match("^" .. pool.name .. "_(.*)") or name:match("^P_(.*)")
            local meant = has[bare] and bare or spelling.nearest(name, names)
            local why = needed[name]
                    and ("needs %s; add that, or remove the call"):format(needed[name])
                or meant and ('is not a call; did you mean "%s"?'):format(meant)
                or ("is not a call; this pool has %s"):format(table.concat(names, ", "))
            report:error(pool.calls_place, ('calls has "%s", which %s'):format(name, why))
        end
    end
end

return missing_calls
