-- Every pool that a rig runs: pool(RIGS, NAME, SETTINGS...), with the settings as a spec has them.
-- One entry may name several rigs, and a name is used once in each.
--
--   conformance  every preset and legal pair of queue and policy, with the rest spread over them
--   explorer     tiny, so that a few tasks fill them; NAME_portable is built with POOLGEN_PORTABLE
--   ledger       quick to retire and regrow under real threads
--   jdk          only settings that tests/jdk/Settings.java knows
--
-- A rig brings its own tasks and hook functions. Any task with `range` here stands for all such
-- tasks of the rig's, and any `allocate` and `deallocate` for test_allocate and test_deallocate.

local catalogue = { conformance = {}, explorer = {}, ledger = {}, jdk = {} }

local function pool(rigs, name, ...)
    for rig in rigs:gmatch("%S+") do
        assert(not catalogue[rig][name], rig .. " has two pools called " .. name)
        catalogue[rig][name] = table.concat({ ... }, " ")
    end
end

local function hooks(names)
    return (names:gsub("%S+", '%0 = "%0"'))
end

local THREAD_HOOKS = hooks("on_thread_start on_thread_stop")
local LIFE_HOOKS = hooks("on_thread_start on_thread_stop on_terminated")
local TASK_HOOKS = hooks("before_task after_task on_failure")
local OTHER_HOOKS = hooks("before_task after_task on_failure on_saturated on_terminated")
local HOOKS = THREAD_HOOKS .. " " .. OTHER_HOOKS

-- Gives a conformance pool several kinds of task in place of one.
local TASKS = 'task "void a(void)" task "void b(void)"'
-- Gives it the tasks for pool_for.
local RANGES = 'task "void span(int begin, int end)" { range = true }'
-- Gives it one that is `blocking`.
local STALL = 'task "int stall(struct job *subject)" { blocking = true, drop = "forget", '
    .. 'fails = "result < 0" }'
-- As its last task, gives it one whose arguments take over 4 KiB.
local PARCEL = 'task "void carry(void)"'
local TAILORED = 'configurable = true allocate = "take" deallocate = "give_back"'
-- Makes a task so large that a chunk of an unbounded queue holds only a few.
local BALLAST = 'include = "ballast.h" task "void carry(ballast load)" { declare = false }'
-- The same for a bounded queue, whose chunks then hold one.
local LIGHT_BALLAST = BALLAST:gsub("%(ballast", "(light_ballast")

local GROUPS = "groups = true"
local LANES = "lanes = true"
local PATIENT = 'max_wait = "10000h"' -- as the conformance suite tests any max_wait
local TIMERS = "timers = true"
local BOTH = GROUPS .. " " .. LANES
local GRAPHS = "dependencies = true"
local ON_DONE = hooks("on_done")

local FLEETING = 'keep_alive = "200us"'
local RESIZED = "resizable = true " .. FLEETING
local ELASTIC = "core_size = 1 max_size = 3 " .. RESIZED
-- A script of the JDK rig starts by choosing the sizes of such a pool.
local ANY_SIZE = 'core_size = 1 resizable = true keep_alive = "1h"'

-- stylua: ignore start

-- With few calls: two with no futures, and one that cannot cancel them

pool("conformance", "trimmed", [[
    preset = "fixed" calls = { "execute", "execute_all", "await_idle", "sleep", "prestart" }
]])
pool("conformance", "trimmed_bounded", [[
    capacity = 4 policy = "block" core_size = 2 max_size = 3 resizable = true
    calls = { "execute", "try_execute", "await_idle", "resize", "shutdown_now", "sleep" }
]], TAILORED)
pool("conformance", "trimmed_waiting", [[
    capacity = 4 core_size = 2 max_size = 3
    calls = { "submit", "try_submit", "get", "get_state", "await_idle", "sleep" }
]])

-- Bounded

pool("conformance", "bounded_abort", [[
    capacity = 5 core_size = 2 max_size = 4 resizable = true completions = true
]], HOOKS, TASKS, RANGES, TIMERS, STALL)
pool("conformance", "bounded_spares", "capacity = 100 core_size = 4 max_size = 6", TASKS, STALL)
pool("conformance", "bounded_caller_runs", [[
    capacity = 3 policy = "caller_runs" core_size = 1 max_size = 3 keep_alive = "4ms"
    growth = "threads_first" completions = true signals = "blocked"
]], HOOKS)
pool("conformance", "bounded_discard", [[
    capacity = 1 policy = "discard" core_size = 0 max_size = 2 keep_alive = 0 spin = 0
    groups = true
    thread_name = "a \"very\" long */ name"
]], LIFE_HOOKS)
pool("conformance", "bounded_discard_oldest", [[
    capacity = 8 policy = "discard_oldest" core_size = 3 prestart = true completions = true
    stack_size = "256KiB"
]], TASKS, RANGES)
pool("conformance", "bounded_block", [[
    capacity = 4 policy = "block" core_size = 2 max_size = 3 keep_alive = "1ms" core_timeout = true
    prestart = true
]], TASK_HOOKS)
pool("conformance", "bounded_single", [[
    preset = "single" capacity = 100 policy = "block" prestart = true configurable = true
    checks = true
]], HOOKS, RANGES)
pool("explorer", "single", 'preset = "single"', GRAPHS)
pool("explorer", "single_block", [[
    preset = "single" capacity = 2 policy = "block"
]], hooks("on_thread_start"))
pool("explorer", "ring_abort", [[
    capacity = 2 core_size = 1 max_size = 2 resizable = true completions = true
]], HOOKS)
pool("explorer", "ring_block", [[
    capacity = 2 policy = "block" core_size = 1 max_size = 2 core_timeout = true
]])
pool("explorer", "ring_caller_runs", [[
    capacity = 1 policy = "caller_runs" core_size = 0 max_size = 2 spin = 0 resizable = true
]], OTHER_HOOKS)
pool("explorer", "ring_discard_oldest", [[
    capacity = 3 policy = "discard_oldest" core_size = 1 prestart = true completions = true
]])
pool("explorer", "ring_threads_first", [[
    capacity = 1 policy = "block" growth = "threads_first" core_size = 0 max_size = 2
]])
pool("explorer", "ring_threads_first_portable", [[
    capacity = 1 policy = "discard_oldest" growth = "threads_first" core_size = 1 max_size = 2
    resizable = true completions = true
]], HOOKS)
pool("ledger", "bounded_abort", "capacity = 4 completions = true", ELASTIC, LIFE_HOOKS, BOTH)
pool("ledger", "bounded_caller_runs", [[
    capacity = 2 policy = "caller_runs" growth = "threads_first"
]], ELASTIC, GROUPS)
pool("ledger", "bounded_discard", [[
    capacity = 1 policy = "discard" core_timeout = true
]], ELASTIC, LANES, ON_DONE)
pool("ledger", "bounded_discard_oldest", [[
    capacity = 5 policy = "discard_oldest" completions = true
]], ELASTIC, GROUPS)
pool("ledger", "bounded_block", 'capacity = 3 policy = "block"', ELASTIC)
pool("ledger", "single", 'preset = "single" capacity = 2 policy = "block"')
pool("jdk", "bounded_abort", 'queue = "bounded" capacity = 3 policy = "abort"', ANY_SIZE)
pool("jdk", "bounded_caller_runs", [[
    queue = "bounded" capacity = 1 policy = "caller_runs"
]], ANY_SIZE)
pool("jdk", "bounded_discard", 'queue = "bounded" capacity = 2 policy = "discard"', ANY_SIZE)
pool("jdk", "bounded_discard_oldest", [[
    queue = "bounded" capacity = 2 policy = "discard_oldest"
]], ANY_SIZE)

-- Unbounded

pool("conformance", "fixed", 'preset = "fixed"', TASKS)
pool("conformance", "single", 'preset = "single"')
pool("conformance", "unbounded_abort", [[
    queue = "unbounded" core_size = 1 max_size = "6*cpus" growth = "threads_first"
    thread_name = "cafétéria-café"
]])
pool("conformance", "unbounded_retiring", [[
    queue = "unbounded" core_size = 0 max_size = 3 growth = "threads_first" keep_alive = "2ms"
]], LIFE_HOOKS)
pool("conformance", "unbounded_caller_runs", [[
    queue = "unbounded" policy = "caller_runs" core_size = 0 keep_alive = "200us"
]])
pool("conformance", "unbounded_discard", [[
    queue = "unbounded" policy = "discard" core_size = "2*cpus" max_size = 4 prestart = true
    resizable = true signals = "blocked"
]], TASKS, RANGES)
pool("conformance", "unbounded_discard_oldest", [[
    queue = "unbounded" policy = "discard_oldest" core_size = 2 core_timeout = true
    keep_alive = "4ms" resizable = true spin = 0
]], LIFE_HOOKS)
pool("conformance", "unbounded_block", [[
    queue = "unbounded" policy = "block" core_size = 3 completions = true spin = "50us"
]], TIMERS, TASK_HOOKS, PATIENT)
pool("explorer", "chunks", 'queue = "unbounded" core_size = 3 spin = 0')
pool("explorer", "chunks_short", 'queue = "unbounded" core_size = 1 core_timeout = true', BALLAST)
pool("explorer", "chunks_threads_first", [[
    queue = "unbounded" growth = "threads_first" core_size = 0 max_size = 3
]], THREAD_HOOKS)
pool("ledger", "unbounded", [[
    queue = "unbounded" growth = "threads_first" completions = true
]], ELASTIC)
pool("jdk", "unbounded", 'queue = "unbounded"', ANY_SIZE)
pool("jdk", "fixed", 'preset = "fixed" core_size = 3')

-- Handoff

pool("conformance", "cached", 'preset = "cached"', TASKS)
pool("conformance", "handoff_abort", 'queue = "handoff" core_size = 1 prestart = true', TASK_HOOKS)
pool("conformance", "handoff_caller_runs", [[
    queue = "handoff" policy = "caller_runs" core_size = 1 max_size = 4 keep_alive = "4ms"
    resizable = true
]], TASKS)
pool("conformance", "handoff_discard", [[
    queue = "handoff" policy = "discard" core_size = 2 max_size = 3 completions = true spin = 0
]])
pool("conformance", "handoff_block", [[
    preset = "cached" policy = "block" max_size = 3 keep_alive = "200us" configurable = true
]], HOOKS)
pool("explorer", "handoff_abort", 'preset = "cached" max_size = 2 completions = true')
pool("explorer", "handoff_block", [[
    preset = "cached" max_size = 2 policy = "block" resizable = true
]], HOOKS)
pool("explorer", "handoff_portable", [[
    queue = "handoff" policy = "caller_runs" core_size = 1 max_size = 2 prestart = true
]])
pool("ledger", "handoff_abort", 'queue = "handoff"', ELASTIC)
pool("ledger", "handoff_caller_runs", [[
    queue = "handoff" policy = "caller_runs" completions = true
]], ELASTIC, GROUPS)
pool("ledger", "handoff_discard", 'queue = "handoff" policy = "discard" spin = 0', ELASTIC)
pool("ledger", "handoff_block", 'queue = "handoff" policy = "block"', ELASTIC, LIFE_HOOKS, GROUPS)
pool("jdk", "handoff_abort", 'queue = "handoff" policy = "abort"', ANY_SIZE)
pool("jdk", "handoff_caller_runs", 'queue = "handoff" policy = "caller_runs"', ANY_SIZE)
pool("jdk", "handoff_discard", 'queue = "handoff" policy = "discard"', ANY_SIZE)
pool("jdk", "cached", 'preset = "cached"')

-- Priority

pool("conformance", "priority_abort", [[
    queue = "priority" core_size = 2 completions = true
]], TASKS, RANGES)
pool("conformance", "priority_caller_runs", [[
    queue = "priority" capacity = 70 policy = "caller_runs" core_size = 2 prestart = true
    completions = true clock = "monotonic" metrics = true trace = 100 checks = true
]], TAILORED)
pool("conformance", "priority_discard", [[
    queue = "priority" capacity = 6 policy = "discard" core_size = 1 max_size = 3 keep_alive = 0
    resizable = true delayed_after_shutdown = "cancel" periodic_failure = "stop"
]], HOOKS, LANES, TIMERS)
pool("conformance", "priority_block", [[
    queue = "priority" capacity = 2 policy = "block" core_size = 0 max_size = 3
    growth = "threads_first" resizable = true completions = true
    clock = "manual" metrics = true trace = 1
]], GRAPHS)
pool("explorer", "heap", [[
    queue = "priority" core_size = 2 core_timeout = true resizable = true
]], hooks("on_thread_stop"), GRAPHS)
pool("explorer", "heap_discard", [[
    queue = "priority" capacity = 3 policy = "discard" core_size = 0 keep_alive = 0
]], hooks("on_thread_start"))
pool("ledger", "priority_abort", 'queue = "priority" growth = "threads_first"', ELASTIC)
pool("ledger", "priority_caller_runs", [[
    queue = "priority" capacity = 6 policy = "caller_runs"
]], ELASTIC)
pool("ledger", "priority_discard", [[
    queue = "priority" capacity = 3 policy = "discard" completions = true
]], ELASTIC, GROUPS)
pool("ledger", "priority_block", [[
    queue = "priority" capacity = 2 policy = "block" growth = "threads_first"
]], ELASTIC, LIFE_HOOKS, GROUPS, GRAPHS)
pool("jdk", "priority", 'queue = "priority"', ANY_SIZE)

-- Delay

pool("conformance", "scheduled", 'preset = "scheduled"', TASKS)
pool("conformance", "delay_abort", [[
    queue = "delay" capacity = 12 core_size = 3 prestart = true completions = true
    delayed_after_shutdown = "cancel" missed_runs = "skip" periodic_failure = "stop"
]], HOOKS)
pool("conformance", "delay_discard", [[
    queue = "delay" capacity = 4 policy = "discard" core_size = 0 keep_alive = "1ms"
    periodic_after_shutdown = "run"
    metrics = true trace = 5
]], TASK_HOOKS)
pool("conformance", "delay_retiring", [[
    queue = "delay" core_size = 2 core_timeout = true keep_alive = "2ms"
]], LIFE_HOOKS, TAILORED, RANGES)
pool("conformance", "delay_block", [[
    queue = "delay" capacity = 5 policy = "block" core_size = 2 resizable = true spin = 0
    clock = "manual" periodic_failure = "stop"
]], LANES)
pool("explorer", "delay", 'queue = "delay" core_size = 2 core_timeout = true')
pool("explorer", "delay_fleeting", 'queue = "delay" core_size = 0 keep_alive = 0')
pool("explorer", "delay_retiring", [[
    queue = "delay" core_size = 2 core_timeout = true periodic_failure = "stop"
]], THREAD_HOOKS, RANGES)
pool("explorer", "delay_block", [[
    queue = "delay" capacity = 2 policy = "block" core_size = 2 resizable = true completions = true
    delayed_after_shutdown = "cancel" missed_runs = "skip" periodic_failure = "stop"
]], OTHER_HOOKS)
pool("explorer", "delay_hooked", [[
    queue = "delay" capacity = 3 core_size = 0 periodic_after_shutdown = "run"
]], THREAD_HOOKS)
pool("ledger", "delay_abort", [[
    queue = "delay" core_size = 2 completions = true periodic_failure = "stop"
]], RESIZED, LIFE_HOOKS, GROUPS)
pool("ledger", "delay_discard", [[
    queue = "delay" core_size = 0 capacity = 6 policy = "discard" delayed_after_shutdown = "cancel"
    periodic_failure = "stop"
]], RESIZED, GROUPS)
pool("ledger", "delay_block", [[
    queue = "delay" core_size = 2 capacity = 4 policy = "block" periodic_after_shutdown = "run"
    periodic_failure = "stop"
]], RESIZED)

-- Stealing

pool("conformance", "work_stealing", 'preset = "work_stealing"', TASKS)
pool("conformance", "stealing_four", [[
    queue = "stealing" core_size = 3 max_size = 4 core_timeout = true keep_alive = "1ms"
    metrics = true
]], HOOKS)
pool("conformance", "stealing_spares", [[
    preset = "work_stealing" core_size = 2 max_size = 4 keep_alive = "2ms"
]], TASKS, STALL)
pool("conformance", "stealing_one", [[
    queue = "stealing" core_size = 1 prestart = true spin = 0
]], TASKS, RANGES)
pool("explorer", "stealing", 'preset = "work_stealing" core_size = 3')
pool("explorer", "stealing_hooked", [[
    preset = "work_stealing" core_size = 2 spin = 0
]], HOOKS, RANGES)
pool("explorer", "stealing_portable", 'queue = "stealing" core_size = 2 prestart = true')
pool("ledger", "stealing", 'preset = "work_stealing" core_size = 4', FLEETING)
pool("ledger", "stealing_hooked", [[
    preset = "work_stealing" core_size = 2
]], FLEETING, LIFE_HOOKS, GROUPS)

-- Loops, and settings and memory chosen at run time

pool("conformance", "unbounded_tailored", [[
    queue = "unbounded" core_size = 3 max_size = 5 growth = "threads_first" keep_alive = "3ms"
    core_timeout = true
]], HOOKS, RANGES, PARCEL, TAILORED)
pool("conformance", "stealing_tailored", [[
    preset = "work_stealing" core_size = 3
]], TASK_HOOKS, RANGES, PARCEL, TAILORED)
pool("conformance", "bounded_tailored", [[
    preset = "fixed" core_size = "2*cpus" capacity = 7 policy = "block" prestart = true
]], RANGES, PARCEL, TAILORED)
pool("conformance", "handoff_tailored", [[
    queue = "handoff" core_size = "2*cpus" max_size = 3 prestart = true groups = true
    policy = "block"
]], RANGES, PARCEL, TAILORED)
pool("conformance", "priority_tailored", [[
    queue = "priority" core_size = 3 max_size = "2*cpus" growth = "threads_first"
]], RANGES, PARCEL, TAILORED)
pool("conformance", "delay_tailored", [[
    preset = "scheduled" core_size = 2 capacity = 8 prestart = true
]], PARCEL, TAILORED)

-- Groups and lanes

pool("conformance", "groups_bounded", [[
    groups = true capacity = 8 policy = "discard_oldest" core_size = 2 core_timeout = true
    keep_alive = "2ms" completions = true
]], TASKS)
pool("conformance", "groups_priority", [[
    groups = true queue = "priority" capacity = 9 policy = "caller_runs" core_size = 2 max_size = 3
    resizable = true
]], HOOKS, STALL, ON_DONE)
pool("conformance", "groups_handoff", [[
    groups = true preset = "cached" policy = "block" max_size = 4 keep_alive = "1ms"
]], HOOKS, LANES, TIMERS, GRAPHS, ON_DONE)
pool("conformance", "groups_delay", [[
    groups = true queue = "delay" core_size = 2 completions = true periodic_failure = "stop"
]], HOOKS, LANES, GRAPHS)
pool("conformance", "groups_stealing", [[
    groups = true preset = "work_stealing" core_size = 3 keep_alive = "2ms" completions = true
    policy = "block"
]], LANES, TIMERS, TASKS, LIFE_HOOKS, TAILORED, RANGES, GRAPHS)
pool("conformance", "lanes_bounded", [[
    lanes = true capacity = 8 policy = "discard" core_size = 2 max_size = 4 resizable = true
]], HOOKS, GRAPHS, ON_DONE)
pool("conformance", "both_single", 'preset = "single"', BOTH, TIMERS, GRAPHS)
pool("conformance", "both_threads_first", [[
    queue = "unbounded" growth = "threads_first" policy = "block" core_size = 0 max_size = 4
    keep_alive = "2ms"
]], BOTH, HOOKS, GRAPHS)
pool("conformance", "both_bounded", [[
    capacity = 12 policy = "block" core_size = 3 prestart = true completions = true
]], BOTH, TASKS, TAILORED, RANGES, GRAPHS)
pool("ledger", "both_block", [[
    capacity = 4 policy = "block" growth = "threads_first" core_timeout = true
]], ELASTIC, LIFE_HOOKS, BOTH, GRAPHS, ON_DONE)
pool("ledger", "both_unbounded", [[
    queue = "unbounded" policy = "discard" core_timeout = true completions = true
]], ELASTIC, LIFE_HOOKS, BOTH, GRAPHS)
pool("ledger", "both_single", 'preset = "single" capacity = 3 policy = "block"', BOTH, GRAPHS)

-- On a manual clock, and with all that sees inside

local WATCHED = 'clock = "manual" metrics = true trace = 12 checks = true groups = true'

pool("conformance", "manual_bounded", [[
    capacity = 4 policy = "caller_runs" core_size = 1 max_size = 3 resizable = true
    completions = true
]], WATCHED, HOOKS, TASKS, PATIENT, STALL, TIMERS)
pool("conformance", "manual_lanes", [[
    queue = "unbounded" policy = "block" core_size = 2 core_timeout = true lanes = true
    completions = true
]], WATCHED, RANGES, PATIENT, TIMERS, GRAPHS)
pool("conformance", "manual_handoff", [[
    preset = "cached" max_size = 3 policy = "block"
]], WATCHED, TIMERS)
pool("conformance", "manual_delay", [[
    queue = "delay" core_size = 2 core_timeout = true missed_runs = "skip"
    periodic_after_shutdown = "run" max_size = 4
]], WATCHED, TASKS, STALL)
pool("conformance", "manual_stealing", 'preset = "work_stealing" core_size = 3', WATCHED, TASKS,
    PATIENT, ON_DONE)

-- The explorer's, for groups, lanes, loops and the clock

pool("explorer", "ring_ballast", [[
    capacity = 4 policy = "block" core_size = 1 keep_alive = 0
]], LIGHT_BALLAST)
pool("explorer", "ring_lanes", [[
    capacity = 2 policy = "block" core_size = 1 max_size = 2 resizable = true completions = true
    groups = true lanes = true
]], GRAPHS)
pool("explorer", "chunks_lanes", [[
    queue = "unbounded" policy = "discard" growth = "threads_first" core_size = 2 max_size = 3
    core_timeout = true groups = true lanes = true
]], HOOKS, RANGES, GRAPHS)
pool("explorer", "ring_stream", 'capacity = 4 policy = "block" core_size = 1 max_size = 2', LANES)
pool("explorer", "heap_loops", [[
    queue = "priority" capacity = 3 policy = "caller_runs" core_size = 3 resizable = true
    groups = true spin = "200us"
]], RANGES)
pool("explorer", "handoff_groups", [[
    preset = "cached" max_size = 2 policy = "block" groups = true
]], LANES, hooks("on_thread_stop on_terminated"), GRAPHS)
pool("explorer", "delay_groups", [[
    queue = "delay" capacity = 3 policy = "block" core_size = 2 core_timeout = true groups = true
    periodic_failure = "stop"
]], GRAPHS)
pool("explorer", "delay_manual", [[
    queue = "delay" core_size = 2 core_timeout = true clock = "manual"
]])
pool("explorer", "heap_service", 'queue = "priority" capacity = 3 core_size = 2', BOTH, TIMERS)
pool("explorer", "ring_service", [[
    capacity = 2 policy = "block" core_size = 1 max_size = 2 core_timeout = true resizable = true
    delayed_after_shutdown = "cancel"
]], BOTH, TIMERS)
pool("explorer", "handoff_service", 'preset = "cached" max_size = 3', BOTH, TIMERS)
pool("explorer", "chunks_timers", 'queue = "unbounded" core_size = 2 core_timeout = true', TIMERS)
pool("explorer", "delay_lanes", 'queue = "delay" capacity = 3 policy = "block" core_size = 2', BOTH)
pool("explorer", "stealing_service", [[
    preset = "work_stealing" core_size = 2 policy = "block" completions = true
]], BOTH, TIMERS)
pool("explorer", "stealing_loops", 'preset = "work_stealing" core_size = 3 groups = true', RANGES)
pool("explorer", "stealing_one", 'preset = "work_stealing" core_size = 1 groups = true', GRAPHS)

-- The explorer's, for load

pool("explorer", "late", [[
    max_wait = "10ms" policy = "block" core_size = 1 max_size = 2 resizable = true
]], BOTH)
pool("explorer", "spares", 'queue = "unbounded" core_size = 1 max_size = 3', STALL, TIMERS)
pool("explorer", "spares_bounded", [[
    capacity = 2 policy = "block" core_size = 1 max_size = 3 groups = true
]], STALL, THREAD_HOOKS)
pool("explorer", "spares_delay", 'queue = "delay" core_size = 1 max_size = 3', STALL)
pool("explorer", "spares_stealing", [[
    preset = "work_stealing" core_size = 2 max_size = 3 max_wait = "10ms" policy = "block"
]], STALL)

-- stylua: ignore end

return catalogue
