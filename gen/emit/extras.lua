-- Describes the features that a spec adds to a plain pool.

local diagram = require("emit.diagram")
local prose = require("emit.prose")
local sizes = require("spec.sizes")

local extras = {}

---@param pool Pool
---@return string[] # the settings that P_options can change
local function options(pool)
    local free = {}
    for key in ("core_size max_size capacity keep_alive stack_size thread_name"):gmatch("%S+") do
        free[#free + 1] = pool[key] and not pool.locked[key] and key or nil
    end
    return free
end

---@param pool Pool
---@return string # a paragraph for each feature that the spec asks for
function extras.describe(pool)
    local paragraphs, loops, blocking = {}, {}, {}
    ---@param applies any
    ---@param label string
    ---@param text string with P for the prefix
    ---@param ... any
    local function say(applies, label, text, ...)
        if applies then
            local filled = text:gsub("P_", pool.name .. "_"):format(...)
            table.insert(paragraphs, prose.paragraph(label, filled) .. "\n")
        end
    end
    for _, task in ipairs(pool.tasks) do
        loops[#loops + 1] = task.range and task or nil
        blocking[#blocking + 1] = task.blocking and task or nil
    end

    say(
        pool.timers and pool.queue ~= "delay",
        "Timers",
        "P_schedule runs a task later, or again and again. A timer needs no room in the queue, "
            .. "and the policy never applies to it."
    )
    say(
        sizes.has_spares(pool),
        "Blocking",
        "A worker inside %s does not count against core_size.",
        table.concat(prose.task_names(blocking), ", ")
    )
    say(
        pool.groups,
        "Groups",
        "The tasks of a P_group are waited for or cancelled together. Its next task runs once it "
            .. "is empty, even in a pool that is full or shut down."
    )
    say(
        pool.lanes,
        "Lanes",
        "The tasks of a P_lane start in order, at most its width at a time, and wait without "
            .. "holding a worker.%s At a lane's own capacity, %s.",
        pool.capacity and " They count in the pool's capacity." or "",
        diagram.WHEN_SATURATED[pool.policy]
    )
    say(pool.hooks.on_done, "Posts", "Each future from P_post goes to on_done, once it is done.")
    say(
        pool.dependencies,
        "Graphs",
        "A task from P_submit_after waits for others without holding a worker, and is dropped if "
            .. "one of them fails.%s",
        pool.capacity and " It counts in the pool's capacity." or ""
    )
    say(
        loops[1],
        "Loops",
        "P_for splits %s among its caller and idle workers, on at most core_size threads. Pieces "
            .. "skip the queue.",
        table.concat(prose.task_names(loops), ", ")
    )
    say(
        pool.configurable,
        "Options",
        "P_create can change %s.%s",
        table.concat(options(pool), ", "),
        pool.max_follows_core and " max_size follows core_size." or ""
    )
    say(pool.allocate, "Memory", "It comes from %s, but for threads' stacks.", pool.allocate)
    say(pool.clock == "manual", "Clock", "Time moves only in P_advance and P_destroy.")
    say(pool.metrics, "Metrics", "Each run's wait and length are recorded, for P_get_metrics.")
    say(pool.trace, "Trace", "The latest %s runs are kept, for P_write_trace.", pool.trace)
    say(pool.checks, "Checks", "A misused future, fork, group or lane aborts.")
    say(pool.calls, "Calls", "Only create, destroy, %s.", table.concat(pool.calls or {}, ", "))
    return table.concat(paragraphs)
end

return extras
