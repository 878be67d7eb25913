-- What each preset means, and what a spec may not change under it.

local values = require("spec.values")

---@class PresetRules
---@field defaults table<string, any>
---@field locked string[] keys that keep the preset's value
---@field locked_with_blocking? string[] takes its place if a task is `blocking`
---@field needs_core? boolean its size is its core size, so 0 makes no sense

local ONE = { count = 1, per_cpu = false }

---@type table<Preset, PresetRules>
return {
    fixed = { defaults = { queue = "linked" }, locked = { "max_size" }, needs_core = true },
    single = {
        defaults = { core_size = ONE, max_size = ONE, queue = "linked" },
        locked = { "core_size", "max_size", "resizable" },
    },
    cached = {
        defaults = {
            core_size = { count = 0, per_cpu = false },
            max_size = { count = values.MAX_WORKERS, per_cpu = false },
            queue = "handoff",
        },
        locked = { "queue" },
    },
    scheduled = {
        defaults = { core_size = ONE, queue = "delay" },
        locked = { "queue", "max_size" },
        locked_with_blocking = { "queue" },
    },
    work_stealing = {
        defaults = { queue = "stealing", core_timeout = true },
        locked = { "queue", "max_size" },
        locked_with_blocking = { "queue" },
        needs_core = true,
    },
}
