-- The fragments through which a pool reaches the system.

local platform = {}

---@param has table<string, boolean> the pool's options
---@return (string|false)[] # paths under templates/, less ".c"
function platform.fragments(has)
    return {
        "platform/contract",
        "platform/deadlines",
        "platform/float_mode",
        "platform/thread_name",
        has.STEALING and "platform/fast_local",
        "platform/linux",
        has.PER_CPU and "platform/linux_cpus",
        "platform/glibc",
        "platform/portable",
        "platform/posix",
        "platform/windows_calls",
        "platform/windows",
        "platform/process",
        has.NESTING and "platform/stack",
        has.METRICS and "platform/streams",
        "platform/parker",
    }
end

return platform
