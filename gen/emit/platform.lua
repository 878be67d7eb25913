-- The fragments through which a pool reaches the system.

local platform = {}

local OTHER_SYSTEMS = "__APPLE__ __FreeBSD__ __NetBSD__ __OpenBSD__ __DragonFly__ __EMSCRIPTEN__"

---The macros that are settled once a pool has only these layers, and whether each is defined.
---@param layers Layers
---@return table<string, boolean>
function platform.macros(layers)
    local macros = {}
    ---@param applies boolean?
    ---@param is_defined boolean
    ---@param names string
    local function settle(applies, is_defined, names)
        for name in (applies and names or ""):gmatch("%S+") do
            macros[name] = is_defined
        end
    end
    local is_unix = layers.linux or layers.posix
    settle(not layers.windows, false, "_WIN32 POOL__WINDOWS")
    settle(not layers.linux, false, "POOL__LINUX")
    settle(not layers.posix, false, "POOLGEN_PORTABLE " .. OTHER_SYSTEMS)
    settle(not is_unix, true, "_WIN32 POOL__WINDOWS")
    settle(not is_unix, false, "__linux__ __GLIBC__")
    settle(not (layers.posix or layers.windows), true, "__linux__ POOL__LINUX")
    return macros
end

---@param layers Layers
---@return string[]
function platform.names(layers)
    local names = {}
    for _, name in ipairs({ "linux", "posix", "windows" }) do
        names[#names + 1] = layers[name] and name or nil
    end
    return names
end

---Stops a build on a system that the layers do not serve.
---@param layers Layers
---@return string? # nil if they serve all
function platform.guard(layers)
    local absent = {}
    absent[#absent + 1] = layers.linux and "!defined(__linux__)" or nil
    absent[#absent + 1] = layers.windows and "!defined(_WIN32)" or nil
    local test = layers.posix and "defined(_WIN32)" or table.concat(absent, " && ")
    local message = "This pool is only for %s. Add this system to `platform` in its spec."
    local names = table.concat(platform.names(layers), " and ")
    local guard = ('#if %s\n#error "%s"\n#endif'):format(test, message:format(names))
    return not (layers.posix and layers.windows) and guard or nil
end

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
        has.PORTABLE_LAYER and "platform/portable",
        "platform/posix",
        "platform/windows_calls",
        "platform/windows",
        "platform/process",
        has.CALLERS_NEST and "platform/stack",
        has.METRICS and "platform/streams",
        "platform/parker",
    }
end

return platform
