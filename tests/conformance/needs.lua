-- Puts what a test needs, a list of C conditions, into plain words.

local needs = {}

-- For each trait: what it means, and what its absence means if "not ..." would read badly.
local WORDS = {
    ON_LINUX = { "Linux" },
    ON_POSIX = { "POSIX signals, descriptors or fork" },
    ON_WINDOWS = { "Windows" },
    LINUX_BUILD = { "Linux, without POOLGEN_PORTABLE" },
    NAMES_THREADS = { "a system that names threads" },
    KNOWS_STACKS = { "a system that tells the extent of a stack" },
    SEVERAL_CPUS = { "several CPUs" },
    UNDER_ASAN = { "AddressSanitizer", "a build without AddressSanitizer" },
    UNDER_TSAN = { "ThreadSanitizer", "a build without ThreadSanitizer" },
    UNDER_QEMU = { "an emulator", "a real processor" },

    PLAIN_POOL = { "a queue other than delay or stealing" },
    SIDE_TIMERS = { "timers, and a queue other than delay" },
    CAN_FILL = { "a queue that can fill", "a queue that cannot fill" },
    SATURABLE = { "a pool that a test can fill" },
    GROWS_BEFORE_QUEUEING = { "a pool that grows before it queues" },
    STARTS_LAZILY = { "workers that start with the first tasks", "prestarted workers" },
    KEEPS_ORDER = { "tasks that start in order" },
    SHRINKS = { "workers that can retire" },
    WORKERS_STAY = { "workers that outlast a test" },
    KEEP_ALIVE_IS_SHORT = { "a keep_alive of at most 1 s, on the real clock" },
    KEEP_ALIVE_CAN_PASS = { "a keep_alive of at most 1 s, or a manual clock" },
    REAL_CLOCK = { "the real clock" },
    MANUAL_CLOCK = { 'clock = "manual"', "the real clock" },
    CAN_BE_LATE = { "max_wait, a manual clock, and room for a few tasks" },
    STARTS_A_SECOND = { "on_thread_start, and several workers that start with the first tasks" },
    HAS_SPARES = { "a blocking task, and a max_size above core_size" },
    CAN_DIE = { "fork, on a real processor" },
    CAN_GROW = { "a resizable pool with room to grow" },
    LEAVES_SOON = { "on_thread_stop, and workers that all retire soon" },
    NEEDS_NO_HEAP = { "prestart, a fixed size and a queue that can fill" },
    HAS_DEEP_STACK = { "a stack_size of at least 1 MiB" },
    HAS_HOOKS = { "a hook", "no hooks" },
    HAS_TASK_HOOKS = { "a hook around tasks" },
    LOOPS = { "a task with range = true" },
    HELPED_LOOPS = { "a task with range = true, and a core_size of 2 to 256" },
    LEAVES_LOOPS = { "a task with range = true, and on_thread_start", "no on_thread_start" },
    LARGE_ARGUMENTS = { "the suite's task with large arguments", "small arguments" },
    HAS_ALLOCATOR = { "allocate and deallocate" },
    SIZE_IS_FIXED = { 'preset = "single"', "a preset other than single" },
    REGROWS = { "a delay queue whose several core workers retire soon" },
    CAN_NEST = { "a pool that a test can fill, and a stack_size of 64 KiB to 64 MiB" },
    RUNS_ON_WORKER = { "a policy that runs a task on the worker that hands it in" },
    SEVERAL_TASKS = { "several tasks" },
    SIZED_BY_CPUS = { 'a size in "cpus"' },
    THREADS_FIRST = { 'growth = "threads_first"', 'growth = "queue_first"' },
    BLOCKS_SIGNALS = { 'signals = "blocked"', 'signals = "inherit"' },
    SKIPS_MISSED_RUNS = { 'missed_runs = "skip"', 'missed_runs = "burst"' },
    DELAYED_OUTLIVE_SHUTDOWN = { "timers that outlive a shutdown", "timers that a shutdown ends" },
    SERIES_OUTLIVE_SHUTDOWN = { "series that outlive a shutdown", "series that a shutdown ends" },
    SERIES_OUTLIVE_FAILURE = { "series that outlive a failure", "series that a failure ends" },
}

local QUANTITIES = {
    CORE = "core_size",
    MAX = "max_size",
    FRONT = "the workers that are busy before a task waits",
    PEAK = "the most workers",
    FLOOR = "the workers that never retire",
    ABREAST = "several",
    THREAD_LIMIT = "256",
    MILLISECOND = "1 ms",
    GREATER = "the greater of ",
}

local PHRASES = {
    { "QUEUES%(0%)", "few enough workers to hold them all" },
    { "QUEUES%((.-)%)", "room in the queue for %1" },
    { "CAN_STALL%((.-)%)", "a pool that queues only at max_size, with room for %1" },
    { "HELPS%((.-)%)", "a pool, not single, that queues only at max_size, with room for %1" },
    { "HOLDS_TIMERS%((.-)%)", "timers, and room for %1" },
    { "HOLDS_BACK%((.-)%)", "dependencies, with room for %1" },
    { "RUNS_AT_ONCE%((.-)%)", "%1 workers at once" },
    { "TAKES_AT_ONCE%((.-)%)", "a new pool that takes %1 at once" },
    { "!([%u_]+)_QUEUE", "a queue other than %1" },
    { "!([%u_]+)_POLICY", "a policy other than %1" },
    { "([%u_]+)_QUEUE", 'queue = "%1"' },
    { "([%u_]+)_POLICY", 'policy = "%1"' },
    { "HAS_([%u_]+)", "%1" },
    { " || ", " or " },
    { " && ", " and " },
    { " == ", " equal to " },
    { " != ", " other than " },
    { " >= ", " at least " },
    { " <= ", " at most " },
    { " > ", " above " },
    { " < ", " below " },
    { "!", "no " },
}

-- Any other name reads as the key of the spec that it stands for.
function needs.in_words(conditions)
    local meanings = {}
    local text = conditions:gsub("(!?)(%u[%u_]+)", function(negation, name)
        local words = WORDS[name]
        local meaning = words and (negation == "" and words[1] or words[2] or "not " .. words[1])
        table.insert(meanings, meaning or QUANTITIES[name] or false)
        return meanings[#meanings] and "\0" .. #meanings .. "\0" or nil
    end)
    for _, phrase in ipairs(PHRASES) do
        text = text:gsub(phrase[1], phrase[2])
    end
    return (
        text:lower():gsub("\0(%d+)\0", function(index)
            return meanings[tonumber(index)]
        end)
    )
end

return needs
