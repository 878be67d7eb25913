-- The values of a spec, as the C constants that fragments read.

local values = require("spec.values")

local constants = {}

-- About what it costs to put a thread to sleep and wake it, a few times over.
local AUTO_SPIN = 25000
-- Longer than a virtual machine takes to wake an idle CPU.
local AUTO_LONG_SPIN = 100000

---@param text string
---@return string
local function c_string(text)
    -- Octal for all but plain characters: `?` could start a trigraph, and `*/` would mislead tools.
    return '"'
        .. text:gsub("[^A-Za-z0-9 _.:-]", function(byte)
            return ("\\%03o"):format(byte:byte())
        end)
        .. '"'
end

---@param count integer
---@return string
local function nanoseconds(count)
    return ("INT64_C(%d) /* ns */"):format(count)
end

---@param pool Pool
---@param has Features
---@return [string, string|integer|boolean|nil][]
local function values_of(pool, has)
    local brings_work = has.STEALING or has.TIMERS or has.GATES or has.LOOPS
    return {
        { "CORE_SIZE", pool.core_size.count },
        { "CORE_IS_PER_CPU", pool.core_size.per_cpu },
        { "MAX_SIZE", pool.max_size.count },
        { "MAX_IS_PER_CPU", pool.max_size.per_cpu },
        { "MOST_WORKERS", values.MAX_WORKERS },
        { "KEEP_ALIVE", nanoseconds(pool.keep_alive) },
        { "CORE_TIMEOUT", pool.core_timeout },
        { "CAPACITY", pool.capacity },
        { "MAX_WAIT", pool.max_wait and nanoseconds(pool.max_wait) },
        { "SPIN", nanoseconds(math.tointeger(pool.spin) or AUTO_SPIN) },
        { "LONG_SPIN", nanoseconds(math.tointeger(pool.spin) or AUTO_LONG_SPIN) },
        { "STACK_SIZE", ("UINT64_C(%d)"):format(pool.stack_size) },
        { "THREAD_NAME", c_string(pool.thread_name) },
        { "DELAYED_AFTER_SHUTDOWN", pool.delayed_after_shutdown == "run" },
        { "PERIODIC_AFTER_SHUTDOWN", pool.periodic_after_shutdown == "run" },
        { "SKIP_MISSED_RUNS", pool.missed_runs == "skip" },
        { "STOP_ON_FAILURE", pool.periodic_failure == "stop" },
        { "BLOCKS", pool.policy == "block" },
        { "TIME_JUMPS", has.MANUAL_CLOCK },
        { "TRACE", pool.trace and ("((size_t)%d)"):format(pool.trace) },
        { "KINDS", #pool.tasks },
        { "FILLS_CORE", not has.STEALING },
        { "FIRST_TASKS_OVERTAKE", has.FIRST_TASKS },
        { "CAN_FILL", has.PLACES or has.MAX_WAIT },
        { "WATCHES_SEVERAL", has.LANES or has.GROUPS or has.MANUAL_CLOCK },
        { "TIMERS_FILL_CORE", has.DELAY },
        { "GROWS_FOR_WORK", has.THREADS_FIRST or has.STEALING or has.BLOCKING },
        { "WORKERS_BRING_PLACES", has.WORKER_PLACES },
        { "TASKS_BRING_WORK", brings_work },
        { "WORK_COMES_IN_BURSTS", has.STEALING or has.LOOPS },
        { "IS_SINGLE", pool.preset == "single" },
        { "QUEUE_IS_UNBOUNDED", not has.LIMITED_ROOM },
        { "QUEUE_IS_OPTIONAL", has.OPTIONAL_QUEUE },
        { "HANDS_OFF", has.HANDOFF },
        { "RETIRES_WORKERS", has.SURPLUS or pool.core_timeout },
        { "MAY_STRAND", brings_work or has.ON_THREAD_START or has.ON_THREAD_STOP },
        { "USES_FUTURES", has.FUTURES },
        { "CAN_RELIEVE", has.FUTURES or has.BLOCKING },
        { "KEEPS_SPARES", has.BLOCKING },
        { "KEEPS_STATS", has.STATS },
        { "LEAVES_LOOPS", has.LEFT_LOOPS },
        { "CORE_IS_FIXED", pool.locked.core_size == true },
        { "MAX_IS_FIXED", pool.locked.max_size == true },
        { "MAX_FOLLOWS_CORE", pool.max_follows_core },
        { "MOST_CAPACITY", pool.capacity and values.MAX_CAPACITY or 0 },
        { "MOST_STACK", ("UINT64_C(%d)"):format(values.MAX_STACK) },
        { "LONGEST_NAME", values.MAX_TEXT },
    }
end

---Defines them all. Pruning drops those that the code does not read.
---@param pool Pool
---@param has Features
---@return string
function constants.define(pool, has)
    local lines = {}
    for _, constant in ipairs(values_of(pool, has)) do
        local name = ("%s__%s"):format(pool.name:upper(), constant[1])
        lines[#lines + 1] = constant[2] ~= nil and ("#define %s %s"):format(name, constant[2])
            or nil
    end
    return table.concat(lines, "\n")
end

return constants
