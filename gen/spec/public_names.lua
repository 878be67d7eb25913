-- The names that a pool's header declares, which a spec's own names must keep clear of.

local queues = require("spec.queues")
local task_list = require("spec.task_list")

local public_names = {}

---Less the prefix. A name in capitals has the prefix in capitals.
local BY_FEATURE = {
    always = [[
        executor options future task kind state stats
        PENDING RUNNING SUCCEEDED FAILED CANCELLED FOREVER SECONDS MILLISECONDS MICROSECONDS
        create destroy prestart shutdown shutdown_now is_shutdown is_terminated
        await_idle await_termination get_stats
        execute execute_all try_execute submit try_submit invoke invoke_all invoke_any
        get get_state cancel
        current context worker_index stop_requested sleep
    ]],
    timers = "schedule schedule_at_fixed_rate schedule_with_fixed_delay get_delay",
    forks = "fork join",
    resizable = "resize set_keep_alive",
    completions = "post take completion_fd",
    on_done = "post",
    groups = "group in_group group_wait group_cancel group_then",
    lanes = "lane on_lane lane_await_idle lane_close lane_post lane_take",
    configurable = "NO_QUEUE",
    dependencies = "submit_after",
    loops = "for loop_slot",
    clock = "now",
    manual_clock = "advance",
    metrics = "times metrics get_metrics write_metrics write_metrics_of",
    trace = "write_trace",
}

---@param pool Pool
---@return table<string, true>
function public_names.of(pool)
    local derived = {
        always = true,
        on_done = pool.hooks.on_done,
        forks = queues[pool.queue].family == "steal",
        loops = task_list.some(pool.tasks, "range"),
        manual_clock = pool.clock == "manual",
    }
    local names = {}
    for feature, list in pairs(BY_FEATURE) do
        for name in ((derived[feature] or pool[feature]) and list or ""):gmatch("%S+") do
            names[(name:find("^%u") and pool.name:upper() or pool.name) .. "_" .. name] = true
        end
    end
    for _, task in ipairs(pool.tasks) do
        local constructor = pool.name .. "_task_" .. task.name
        names[constructor], names[constructor:upper()] = true, true
    end
    return names
end

return public_names
