-- The pools that the explorer runs. They are tiny, so that a few tasks fill them, and their
-- keep-alive is the scenarios' beat. A name that ends in _portable is built with POOLGEN_PORTABLE.

local function hooks(...)
    local text = " "
    for _, hook in ipairs({ ... }) do
        text = text .. ("%s = %q "):format(hook, hook)
    end
    return text
end

local THREAD_HOOKS = hooks("on_thread_start", "on_thread_stop")
local OTHER_HOOKS =
    hooks("before_task", "after_task", "on_failure", "on_saturated", "on_terminated")
local HOOKS = THREAD_HOOKS .. OTHER_HOOKS

-- Makes a task so large that a chunk of an unbounded queue holds only a few.
local BALLAST = ' include = "ballast.h" task "void carry(ballast load)" { declare = false }'

return {
    single = 'preset = "single" capacity = 2 policy = "block"',
    ring_abort = "capacity = 2 core_size = 1 max_size = 2 resizable = true completions = true"
        .. HOOKS,
    ring_block = [[
        capacity = 2 policy = "block" core_size = 1 max_size = 2 core_timeout = true
    ]],
    ring_caller_runs = [[
        capacity = 1 policy = "caller_runs" core_size = 0 max_size = 2 spin = 0 resizable = true
    ]] .. OTHER_HOOKS,
    ring_discard_oldest = [[
        capacity = 3 policy = "discard_oldest" core_size = 1 prestart = true completions = true
    ]],
    ring_threads_first = [[
        capacity = 1 policy = "block" growth = "threads_first" core_size = 0 max_size = 2
    ]],
    ring_threads_first_portable = [[
        capacity = 1 policy = "discard_oldest" growth = "threads_first" core_size = 1 max_size = 2
        resizable = true completions = true
    ]] .. HOOKS,
    chunks = 'queue = "unbounded" core_size = 3 spin = 0',
    chunks_short = 'queue = "unbounded" core_size = 1 core_timeout = true' .. BALLAST,
    chunks_threads_first = [[
        queue = "unbounded" growth = "threads_first" core_size = 0 max_size = 3
    ]] .. THREAD_HOOKS,
    heap = 'queue = "priority" core_size = 2 core_timeout = true resizable = true'
        .. hooks("on_thread_stop"),
    heap_discard = 'queue = "priority" capacity = 3 policy = "discard" core_size = 0 keep_alive = 0'
        .. hooks("on_thread_start"),
    handoff_abort = 'preset = "cached" max_size = 2 completions = true',
    handoff_block = 'preset = "cached" max_size = 2 policy = "block" resizable = true' .. HOOKS,
    handoff_portable = [[
        queue = "handoff" policy = "caller_runs" core_size = 1 max_size = 2 prestart = true
    ]],
    delay = 'queue = "delay" core_size = 2 core_timeout = true',
    delay_fleeting = 'queue = "delay" core_size = 0 keep_alive = 0',
    delay_retiring = 'queue = "delay" core_size = 2 core_timeout = true' .. THREAD_HOOKS,
    delay_block = [[
        queue = "delay" capacity = 2 policy = "block" core_size = 2 resizable = true
        completions = true delayed_after_shutdown = "cancel" missed_runs = "skip"
    ]] .. OTHER_HOOKS,
    delay_hooked = [[
        queue = "delay" capacity = 3 core_size = 0 periodic_after_shutdown = "run"
        periodic_failure = "continue"
    ]] .. THREAD_HOOKS,
    stealing = 'preset = "work_stealing" core_size = 3',
    stealing_hooked = 'preset = "work_stealing" core_size = 2 spin = 0' .. HOOKS,
    stealing_portable = 'queue = "stealing" core_size = 2 prestart = true',
}
