-- The fragments through which a pool reaches the system.

local platform = {}

---@param has table<string, boolean> the pool's options
---@return (string|false)[] # paths under templates/, less ".c"
function platform.fragments(has)
    return {
        "platform/compiler",
        "platform/clock",
        "platform/memory",
        "platform/pause",
        "platform/parker",
        has.PER_CPU and "platform/cpus",
        has.COMPLETIONS and "platform/beacon",
        has.STEALING and "platform/barrier",
        has.FIFO and "platform/prefetch",
        has.TIMERS and "platform/timer_slack",
        "platform/thread",
    }
end

return platform
