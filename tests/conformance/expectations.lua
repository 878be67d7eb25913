-- Writes a pool's settings as the C constants of spec.h, from which the tests know what to expect.

local hooks = require("spec.hooks")
local sizes = require("spec.sizes")
local task_list = require("spec.task_list")

local expectations = {}

local CPUS = 2 -- what the suite passes as options.cpus
local THREAD_LIMIT = 256 -- the most workers that a test holds at once
local CAPACITY_LIMIT = 65536 -- the most tasks that a test fills a queue with
local SPIN_LIMIT = 10000000 -- nanoseconds; tests wait for threads to fall asleep
local MAX_WAIT = 10000 * 3600 * 1000000000 -- nanoseconds; only the tests of it wait so long
local MAX_WORKERS = 32767

local QUEUES = { "bounded", "unbounded", "handoff", "priority", "delay", "stealing" }
local POLICIES = { "abort", "caller_runs", "discard", "discard_oldest", "block" }
local FLAG_KEYS = [[
    core_timeout prestart resizable completions timers groups lanes configurable metrics checks
    dependencies
]]

local function workers(size)
    return size.count * (size.per_cpu and CPUS or 1)
end

-- Moves the settings that no test could reach, or that any would. Returns a note for each.
function expectations.scale_down(pool)
    local notes = {}
    local function note(key, given, used)
        table.insert(notes, ("%s %d is tested as %d"):format(key, given, used))
    end
    if pool.capacity and pool.capacity > CAPACITY_LIMIT then
        note("capacity", pool.capacity, CAPACITY_LIMIT)
        pool.capacity = CAPACITY_LIMIT
    end
    if pool.spin ~= "auto" and pool.spin > SPIN_LIMIT then
        note("spin (ns)", pool.spin, SPIN_LIMIT)
        pool.spin = SPIN_LIMIT
    end
    if pool.max_wait and pool.max_wait ~= MAX_WAIT then
        note("max_wait (ns)", pool.max_wait, MAX_WAIT)
        pool.max_wait = MAX_WAIT
    end
    local core, max = workers(pool.core_size), workers(pool.max_size)
    if core > THREAD_LIMIT and (max > THREAD_LIMIT or pool.max_size.per_cpu) then
        local limit = { count = THREAD_LIMIT, per_cpu = false }
        note("core_size", core, THREAD_LIMIT)
        pool.core_size = limit
        if max <= core then
            note("max_size", max, THREAD_LIMIT)
            pool.max_size = limit
        end
    end
    return notes
end

local function size_in_c(size)
    local per_cpu = ("LESSER(%d * (cpus), %d)"):format(size.count, MAX_WORKERS)
    return size.per_cpu and per_cpu or tostring(size.count)
end

local function text_in_c(text)
    return '"'
        .. text:gsub("[^%w _-]", function(byte)
            return ("\\%03o"):format(byte:byte())
        end)
        .. '"'
end

local function integer_in_c(number)
    return ("INT64_C(%d)"):format(number)
end

-- The core size and the maximum, as C expressions of `cpus`.
function expectations.sizes(pool)
    local core, max = size_in_c(pool.core_size), size_in_c(pool.max_size)
    local both = ("(%s, %s)"):format(core, max)
    local max_gives_way = pool.max_size.per_cpu and not pool.core_size.per_cpu
    return max_gives_way and core or "LESSER" .. both, max_gives_way and "GREATER" .. both or max
end

local function describe(pool, define, flag)
    local core, max = expectations.sizes(pool)
    define("CORE_WITH(cpus)", core)
    define("MAX_WITH(cpus)", max)
    define("SIZE_CASES", pool.size_cases or "{0}")
    flag("SIZE_IS_FIXED", pool.locked.core_size)
    flag("LARGE_ARGUMENTS", pool.has_parcel)
    flag("SIZED_BY_CPUS", pool.core_size.per_cpu or pool.max_size.per_cpu)
    define("CPUS", CPUS)
    define("THREAD_LIMIT", THREAD_LIMIT)
    define("CAPACITY", pool.capacity or 0)
    define("MAX_WAIT", integer_in_c(pool.max_wait or 0))
    define("KEEP_ALIVE", integer_in_c(pool.keep_alive))
    define("STACK_SIZE", integer_in_c(pool.stack_size))
    define("THREAD_NAME", text_in_c(pool.thread_name))
    for _, queue in ipairs(QUEUES) do
        flag(queue:upper() .. "_QUEUE", pool.queue == queue)
    end
    for _, policy in ipairs(POLICIES) do
        flag(policy:upper() .. "_POLICY", pool.policy == policy)
    end
    for key in FLAG_KEYS:gmatch("%S+") do
        flag(key:upper(), pool[key])
    end
    for _, hook in ipairs(hooks) do
        flag("HAS_" .. hook.name:upper(), pool.hooks[hook.name])
    end
    flag("LOOPS", task_list.some(pool.tasks, "range"))
    flag("BLOCKING", sizes.has_spares(pool))
    flag("HAS_STALL", task_list.some(pool.tasks, "blocking"))
    flag("HAS_ALLOCATOR", pool.allocate)
    flag("HAS_CLOCK", pool.clock)
    flag("MANUAL_CLOCK", pool.clock == "manual")
    define("TRACE", pool.trace or 0)
    flag("HAS_HOOKS", next(pool.hooks))
    flag("THREADS_FIRST", pool.growth == "threads_first")
    flag("BLOCKS_SIGNALS", pool.signals == "blocked")
    flag("DELAYED_OUTLIVE_SHUTDOWN", pool.delayed_after_shutdown == "run")
    flag("SERIES_OUTLIVE_SHUTDOWN", pool.periodic_after_shutdown == "run")
    flag("SERIES_OUTLIVE_FAILURE", pool.periodic_failure == "continue")
    flag("SKIPS_MISSED_RUNS", pool.missed_runs == "skip")
    flag("SEVERAL_TASKS", #pool.tasks > (task_list.some(pool.tasks, "blocking") and 2 or 1))
end

function expectations.header(pool)
    local lines = {}
    local function define(name, value)
        table.insert(lines, ("#define %s %s\n"):format(name, value))
    end
    describe(pool, define, function(name, holds)
        define(name, holds and 1 or 0)
    end)
    return table.concat(lines)
end

-- Only the flags that hold, for the rigs that ask with #ifdef.
function expectations.flags(pool)
    local lines = {}
    local function flag(name, holds)
        lines[#lines + 1] = holds and ("#define %s 1\n"):format(name) or nil
    end
    describe(pool, function() end, flag)
    flag("FORKS", pool.queue == "stealing")
    flag("TRACE", pool.trace)
    return table.concat(lines)
end

return expectations
