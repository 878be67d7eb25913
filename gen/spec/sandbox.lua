-- Runs a spec's Lua under limits on steps, memory and time.

local library = require("spec.library")

local sandbox = {}

local CHUNK = "=spec"
local MAX_STEPS = 3000000
local MAX_KIB = 64 * 1024
-- One step can join some 200 strings, so it is the size of each that has to be held down.
local MAX_KIB_PER_STEP = 2 * library.MAX_TEXT / 1024
-- For steps that are slow without allocating, such as comparing long strings.
local MAX_SECONDS = 2
local STEPS_PER_CLOCK_READING = 256
local LONGEST_MESSAGE = 500

---The line of the spec that a thread is at.
---@param thread? thread by default the running one
---@return integer
function sandbox.line(thread)
    thread = thread or coroutine.running()
    for level = 0, math.huge do
        local frame = debug.getinfo(thread, level, "Sl")
        if not frame then
            break
        elseif frame.source == CHUNK then
            return frame.currentline
        end
    end
    return 1
end

---A hook for every step: at any longer interval a string that doubles outruns the memory limit.
---@return fun()
local function new_meter()
    local steps, deadline = 0, os.clock() + MAX_SECONDS
    local used = collectgarbage("count")
    local ceiling = used + MAX_KIB
    return function()
        local before = used
        steps, used = steps + 1, collectgarbage("count")
        local late = steps % STEPS_PER_CLOCK_READING == 0 and os.clock() > deadline
        if used > ceiling or used - before > MAX_KIB_PER_STEP then
            error(library.TOO_BIG, 0)
        elseif steps > MAX_STEPS or late then
            error("the spec runs for too long; look for a loop that does not end", 0)
        end
    end
end

---@param message any
---@return string message without its position
---@return integer? line
local function split_position(message)
    if type(message) ~= "string" then
        return "the spec raised an error"
    end
    local chunk, line, rest = message:match("^([^\n]-):(%d+): (.*)$")
    return rest or message,
        "=" .. tostring(chunk) == CHUNK and math.tointeger(tonumber(line)) or nil
end

---@param text string
---@param environment table
---@return function? chunk
---@return string? failure
---@return integer? line
function sandbox.compile(text, environment)
    -- Under pcall, or the interpreter's handler adds a traceback when the parser meets a limit.
    local _, chunk, failure = pcall(load, text, CHUNK, "t", environment)
    if chunk then
        return chunk
    end
    local message, line = split_position(failure)
    return nil, message:sub(1, LONGEST_MESSAGE), line or 1
end

---@param chunk function
---@return boolean finished
---@return any result what the chunk returned, or why it did not finish
---@return integer? line where it stopped
function sandbox.run(chunk)
    local thread = coroutine.create(chunk)
    local strings = getmetatable("")
    -- With the collector stopped the limit is on all that was ever allocated, which bounds copying.
    collectgarbage("stop")
    debug.sethook(thread, new_meter(), "", 1)
    strings.__index = library.string
    local finished, result = coroutine.resume(thread)
    strings.__index = string
    collectgarbage("restart")
    if finished then
        return true, result
    end
    return false, split_position(result):sub(1, LONGEST_MESSAGE), sandbox.line(thread)
end

return sandbox
