-- The specs that the suite runs on: every legal pair of queue and policy and every preset, with the
-- other settings spread over them. Of a spec's own tasks only their number matters, and of its
-- hooks only their presence.

local TASKS = ' task "void a(void)" task "void b(void)"'
local THREAD_HOOKS = ' on_thread_start = "start" on_thread_stop = "stop" on_terminated = "ended"'
local TASK_HOOKS = ' before_task = "before" after_task = "after" on_failure = "failed"'
local HOOKS = THREAD_HOOKS .. TASK_HOOKS .. ' on_saturated = "saturated"'

return {
    fixed = 'preset = "fixed"' .. TASKS,
    single = 'preset = "single"',
    cached = 'preset = "cached"' .. TASKS,
    scheduled = 'preset = "scheduled"' .. TASKS,
    work_stealing = 'preset = "work_stealing"' .. TASKS,

    bounded_abort = [[
        capacity = 5  core_size = 2  max_size = 4  resizable = true  completions = true
    ]] .. HOOKS .. TASKS,
    bounded_caller_runs = [[
        capacity = 3  policy = "caller_runs"  core_size = 1  max_size = 3  keep_alive = "4ms"
        growth = "threads_first"  completions = true  signals = "inherit"
    ]] .. HOOKS,
    bounded_discard = [[
        capacity = 1  policy = "discard"  core_size = 0  max_size = 2  keep_alive = 0  spin = 0
        thread_name = "a \"very\" long */ name"
    ]] .. THREAD_HOOKS,
    bounded_discard_oldest = [[
        capacity = 8  policy = "discard_oldest"  core_size = 3  prestart = true  completions = true
        stack_size = "256KiB"
    ]] .. TASKS,
    bounded_block = [[
        capacity = 4  policy = "block"  core_size = 2  max_size = 3  keep_alive = "1ms"
        core_timeout = true  prestart = true
    ]] .. TASK_HOOKS,
    bounded_single = 'preset = "single"  capacity = 100  policy = "block"  prestart = true'
        .. HOOKS,

    unbounded_abort = [[
        queue = "unbounded"  core_size = 1  max_size = "6*cpus"  growth = "threads_first"
        thread_name = "cafétéria-café"
    ]],
    unbounded_retiring = [[
        queue = "unbounded"  core_size = 0  max_size = 3  growth = "threads_first"
        keep_alive = "2ms"
    ]] .. THREAD_HOOKS,
    unbounded_caller_runs = [[
        queue = "unbounded"  policy = "caller_runs"  core_size = 0  keep_alive = "200us"
    ]],
    unbounded_discard = [[
        queue = "unbounded"  policy = "discard"  core_size = "2*cpus"  max_size = 4  prestart = true
        resizable = true  signals = "inherit"
    ]] .. TASKS,
    unbounded_discard_oldest = [[
        queue = "unbounded"  policy = "discard_oldest"  core_size = 2  core_timeout = true
        keep_alive = "4ms"  resizable = true  spin = 0
    ]] .. THREAD_HOOKS,
    unbounded_block = [[
        queue = "unbounded"  policy = "block"  core_size = 3  completions = true  spin = "50us"
    ]] .. TASK_HOOKS,

    handoff_abort = 'queue = "handoff"  core_size = 1  prestart = true' .. TASK_HOOKS,
    handoff_caller_runs = [[
        queue = "handoff"  policy = "caller_runs"  core_size = 1  max_size = 4  keep_alive = "4ms"
        resizable = true
    ]] .. TASKS,
    handoff_discard = [[
        queue = "handoff"  policy = "discard"  core_size = 2  max_size = 3  completions = true
        spin = 0
    ]],
    handoff_block = [[
        preset = "cached"  policy = "block"  max_size = 3  keep_alive = "200us"
    ]] .. HOOKS,

    priority_abort = 'queue = "priority"  core_size = 2  completions = true' .. TASKS,
    priority_caller_runs = [[
        queue = "priority"  capacity = 70  policy = "caller_runs"  core_size = 2  prestart = true
    ]],
    priority_discard = [[
        queue = "priority"  capacity = 6  policy = "discard"  core_size = 1  max_size = 3
        keep_alive = 0  resizable = true
    ]] .. HOOKS,
    priority_block = [[
        queue = "priority"  capacity = 2  policy = "block"  core_size = 0  max_size = 3
        growth = "threads_first"  resizable = true  completions = true
    ]],

    delay_abort = [[
        queue = "delay"  capacity = 12  core_size = 3  prestart = true  completions = true
        delayed_after_shutdown = "cancel"  missed_runs = "skip"
    ]] .. HOOKS,
    delay_discard = [[
        queue = "delay"  capacity = 4  policy = "discard"  core_size = 0  keep_alive = "1ms"
        periodic_after_shutdown = "run"  periodic_failure = "continue"
    ]] .. TASK_HOOKS,
    delay_retiring = 'queue = "delay"  core_size = 2  core_timeout = true  keep_alive = "2ms"'
        .. THREAD_HOOKS,
    delay_block = [[
        queue = "delay"  capacity = 5  policy = "block"  core_size = 2  resizable = true  spin = 0
    ]],

    stealing_four = 'preset = "work_stealing"  core_size = 4  keep_alive = "1ms"' .. HOOKS,
    stealing_one = 'queue = "stealing"  core_size = 1  prestart = true  spin = 0' .. TASKS,
}
