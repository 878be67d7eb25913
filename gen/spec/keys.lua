-- Every setting: its other spellings, how its value is read, and its default if that is fixed.

local hooks = require("spec.hooks")
local spelling = require("spelling")
local values = require("spec.values")

local keys = {}

---@class Key
---@field name string
---@field read Reader
---@field default? any
---@field also? string[] the JDK's names for it
---@field signature? string the C type of the function that it names
---@field hook? boolean

local read_preset = values.word({ "fixed", "single", "cached", "scheduled", "work_stealing" }, {
    newFixedThreadPool = "fixed",
    newSingleThreadExecutor = "single",
    newCachedThreadPool = "cached",
    newScheduledThreadPool = "scheduled",
    newWorkStealingPool = "work_stealing",
})

-- As in the JDK, a "linked" queue is bounded exactly when it is given a capacity.
local read_queue = values.word(
    { "bounded", "unbounded", "handoff", "priority", "delay", "stealing" },
    {
        ArrayBlockingQueue = "bounded",
        LinkedBlockingQueue = "linked",
        SynchronousQueue = "handoff",
        PriorityBlockingQueue = "priority",
        DelayedWorkQueue = "delay",
        DelayQueue = "delay",
    }
)

local read_policy = values.word({ "abort", "caller_runs", "discard", "discard_oldest", "block" }, {
    AbortPolicy = "abort",
    CallerRunsPolicy = "caller_runs",
    DiscardPolicy = "discard",
    DiscardOldestPolicy = "discard_oldest",
})

---@param name string
---@param words string[] the first is the default
---@return Key
local function choice(name, words)
    return { name = name, read = values.word(words), default = words[1] }
end

---@param name string
---@param also? string[]
---@return Key
local function flag(name, also)
    return { name = name, read = values.boolean, default = false, also = also }
end

---@param name string
---@param signature string
---@return Key
local function callback(name, signature)
    return { name = name, read = values.identifier, signature = signature }
end

---@type Key[]
keys.ALL = {
    { name = "name", read = values.identifier },
    { name = "preset", read = read_preset },
    {
        name = "core_size",
        read = values.core_size,
        default = { count = 1, per_cpu = true },
        also = { "corePoolSize" },
    },
    { name = "max_size", read = values.max_size, also = { "maximumPoolSize", "maxPoolSize" } },
    {
        name = "keep_alive",
        read = values.duration,
        default = 60 * 1000000000,
        also = { "keepAliveTime" },
    },
    { name = "queue", read = read_queue, also = { "workQueue", "queue_type" } },
    { name = "capacity", read = values.capacity, also = { "queueCapacity" } },
    { name = "max_wait", read = values.max_wait },
    {
        name = "policy",
        read = read_policy,
        default = "abort",
        also = { "handler", "rejectedExecutionHandler", "rejection_policy" },
    },
    choice("growth", { "queue_first", "threads_first" }),
    flag("core_timeout", { "allowCoreThreadTimeOut" }),
    flag("prestart", { "prestartAllCoreThreads" }),
    flag("resizable"),
    flag("completions"),
    { name = "spin", read = values.spin, default = "auto" },
    { name = "stack_size", read = values.stack_size, default = 8 * 1024 * 1024 },
    { name = "thread_name", read = values.text },
    choice("signals", { "inherit", "blocked" }),
    { name = "include", read = values.includes, also = { "includes" } },
    flag("timers"),
    choice("delayed_after_shutdown", { "run", "cancel" }),
    choice("periodic_after_shutdown", { "cancel", "run" }),
    choice("missed_runs", { "burst", "skip" }),
    choice("periodic_failure", { "continue", "stop" }),
    flag("groups"),
    flag("lanes"),
    flag("dependencies"),
    flag("configurable"),
    callback("allocate", "void *(void *, size_t, size_t)"),
    callback("deallocate", "void(void *, void *, size_t)"),
    { name = "clock", read = values.word({ "monotonic", "manual" }) },
    flag("metrics"),
    { name = "trace", read = values.trace },
    flag("checks"),
    { name = "calls", read = values.calls },
    { name = "platform", read = values.layers, also = { "platforms" } },
    { name = "visibility", read = values.word({ "default", "hidden" }) },
}
for _, hook in ipairs(hooks) do
    local subject = hook.subject and (", %s%s *"):format(hook.qualifier or "", hook.subject) or ""
    local key = callback(hook.name, ("%s(executor *%s)"):format(hook.result, subject))
    key.hook = true
    table.insert(keys.ALL, key)
end

---@type table<string, Key>, string[]
local by_spelling, spellings = {}, {}
for _, key in ipairs(keys.ALL) do
    for _, name in ipairs({ key.name, table.unpack(key.also or {}) }) do
        by_spelling[spelling.fold(name)] = key
        table.insert(spellings, name)
    end
end

---@param typed string
---@return Key?
function keys.find(typed)
    return by_spelling[spelling.fold(typed)]
end

local USUAL_GUESSES = {
    allocator = "allocate",
    core = "core_size",
    free = "deallocate",
    max = "max_size",
    maxthreads = "max_size",
    maxworkers = "max_size",
    minsize = "core_size",
    minthreads = "core_size",
    queuesize = "capacity",
    size = "core_size",
    threads = "core_size",
    timeout = "keep_alive",
    tracing = "trace",
    workers = "core_size",
}

---@param typed string
---@return string? # the setting that was probably meant
function keys.suggest(typed)
    local nearest = spelling.nearest(typed, spellings)
    return USUAL_GUESSES[spelling.fold(typed)] or (nearest and keys.find(nearest).name)
end

return keys
