-- Mistakes that the explorer must catch: mutant(NAME, POOL, FUNCTION, FROM, TO). Each replaces the
-- one place in that function of the generated pool that holds FROM with TO, or with nothing. The
-- function is named without its prefix.

---@class Mutant
---@field pool string one of the explorer's
---@field within string
---@field from string
---@field to string

---@type table<string, Mutant>
local mutants = {}

local function mutant(name, pool, within, from, to)
    assert(not mutants[name], "two mutants are called " .. name)
    mutants[name] = { pool = pool, within = within, from = from, to = to or "" }
end

-- A call that is left out.
local function omission(name, pool, within, callee)
    mutant(name, pool, within, "pool__" .. callee .. "(", "(void)(0, ")
end

-- stylua: ignore start

-- Each kind of weakened ordering. Where the code names no order, it is seq_cst.

mutant("acquire_load_is_relaxed", "chunks", "await_stamp", "_acquire", "_relaxed")
mutant("acquire_exchange_is_relaxed", "chunks", "try_acquire", "order_acquire", "order_relaxed")
mutant("release_store_is_relaxed", "chunks", "stamp", "_release", "_relaxed")
mutant("seq_cst_load_is_acquire", "chunks", "is_unattended",
    "self->idle", "atomic_load_explicit(&self->idle, memory_order_acquire)")
mutant("seq_cst_store_is_relaxed", "chunks", "add_seat", "self->seats = seat",
    "atomic_store_explicit(&self->seats, seat, memory_order_relaxed)")
mutant("seq_cst_update_is_acq_rel", "heap", "push", "self->queue_length++",
    "atomic_fetch_add_explicit(&self->queue_length, 1, memory_order_acq_rel)")
mutant("seq_cst_update_is_a_release_store", "heap", "push", "self->queue_length++",
    "atomic_store_explicit(&self->queue_length, self->queue_length + 1, memory_order_release)")
mutant("raid_has_no_barrier", "stealing", "raid", "pool__barrier_everywhere()")

-- The ring

mutant("taker_sets_no_pin", "ring_ballast", "set_pin", ", pin,", ", 0,")
mutant("used_chunk_keeps_its_stamps", "ring_ballast", "extend_ring", "parity ^= 1", "parity = 1")
mutant("window_covers_a_hole", "chunks_short", "open_window", "&& !pool__is_hole(end)")
mutant("holes_leave_the_window_unguarded", "chunks_short", "reopen", "ring->holes > 0 ||")
mutant("cancel_takes_a_drawn_ticket", "chunks", "withdraw_from_ring", ">= 0", ">= -1")
mutant("moved_job_keeps_its_ticket", "chunks_short", "close_holes",
    "->ticket = to.ticket", "->ticket")
mutant("stopped_ring_opens_a_window", "single", "stop_ring", "is_stopped = true", "is_stopped = 0")

-- The wake rule, step by step

omission("submitter_calls_no_one", "chunks", "call_later", "hold_for")
omission("finder_calls_no_more", "chunks", "begin_busy", "call_workers")
mutant("dry_worker_is_no_searcher", "chunks", "end_busy", "POOL__SEARCHER - ", "-")
omission("last_searcher_does_not_look_again", "chunks", "sleep", "serve")

-- The timers' watcher

mutant("earlier_timer_wakes_no_one", "delay", "is_watch_wrong", "next < watched",
    "(next < watched && watched == POOL_FOREVER)")
omission("woken_watcher_keeps_the_watch", "delay", "wake_sleeper", "end_watch")
mutant("stale_watcher_sleeps_on", "delay_block", "wake_sleeper", "pool__is_watch_wrong(self)", "0")

-- Holds and idleness

mutant("last_busy_worker_tells_no_one", "chunks", "end_busy", "& POOL__WATCHED", "& 0")
mutant("idleness_takes_one_look", "single", "is_idle", "&& pool__is_quiet(self)")
mutant("holds_do_not_count", "single", "is_quiet", "&& self->holds < POOL__HOLD")
mutant("last_hold_tells_no_one", "chunks", "release_hold",
    "settle_and_unlock(self)", "unlock(&self->lock)")
mutant("destroy_ignores_visitors", "single", "destroy", "self->visitors > 0", "0")

-- Detours and retiring

mutant("claim_slips_past_a_detour", "chunks_short", "claim_slot", "return POOL__DETOUR")
omission("retirement_is_not_shown", "chunks_short", "try_to_retire", "show_staffing")
mutant("worker_retires_without_a_look", "chunks_short", "try_to_retire", "pool__demand(self)", "0")
omission("last_worker_misses_a_timer", "delay_fleeting", "try_to_retire", "pass_through_lists")
mutant("starting_worker_is_trusted", "single_block", "is_served", "> self->starting", "> 0")

-- Places and room

mutant("freed_place_is_not_offered", "ring_ballast", "offer_room",
    "|= POOL__ROOM_WANTED", "|= 0")
omission("refusal_keeps_its_place", "ring_lanes", "insist", "free_place")
omission("failed_start_leaves_a_place", "single_block", "conclude_start", "force_place")
mutant("worker_retires_though_counted_on", "handoff_block", "take_idle_place", "> 0", "> -9")
mutant("claimant_stays_after_its_wait", "ring_ballast", "await_place",
    "self->claimant == job", "0")

-- Groups

mutant("empty_group_answers_no_one", "ring_lanes", "give_up_holds",
    "pool__answer_waiters(group)", "NULL")
mutant("ready_next_calls_no_worker", "delay_groups", "give_up_holds",
    "pool__next); pool__owe_call(self);", "pool__next);")
omission("dry_worker_keeps_its_members", "ring_lanes", "take_another", "pay_all_but")
mutant("member_starts_after_a_cancel", "ring_lanes", "must_not_start", "return group", "return 0")
omission("cancel_wakes_no_submitter", "ring_lanes", "call_off", "wake_all")
mutant("cancel_misses_unlisted_members", "ring_lanes", "take_from_trail", "*trail == 0", "1")
mutant("cancel_misses_a_childs_members", "ring_lanes", "sweep_on", "pool__next_within(top, swept)",
    "NULL")

-- Lanes

mutant("lane_is_too_wide", "ring_lanes", "has_free_turn", "turns <", "turns <=")
omission("passed_turn_calls_no_worker", "chunks_lanes", "end_turn", "owe_call")
omission("lane_place_wakes_no_one", "ring_lanes", "free_lane_place", "wake")
omission("done_post_wakes_no_taker", "ring_lanes", "end_on_lane", "wake_taker")
omission("held_place_is_not_offered", "ring_lanes", "end_on_lane", "offer_room_if_wanted")
omission("shutdown_wakes_no_one_on_a_lane", "ring_lanes", "visit_lanes", "wake_all")

-- Forks

mutant("owner_pops_during_a_raid", "stealing", "pop_private", "pool__must_share(deque)", "0")
mutant("raid_shares_nothing", "stealing", "raid", "pool__share_forks(deque)", "0")
omission("fork_calls_no_thief", "stealing", "offer_forks", "serve")
omission("thief_wakes_no_joiner", "stealing", "run_stolen_fork", "wake_all")

-- Loops

mutant("caller_leaves_before_its_helpers", "heap_loops", "sleep_for_helpers",
    "POOL__CALLER_SLEEPS) > 0", "POOL__CALLER_SLEEPS) > 1")
omission("last_helper_wakes_no_caller", "stealing_loops", "count_off", "wake_all")
omission("loop_wakes_no_helper", "stealing_loops", "share_out", "serve")
mutant("door_lets_in_one_too_many", "heap_loops", "come_in", "1) <= 0", "1) < 0")
mutant("shut_door_gets_room_back", "heap_loops", "give_room_back", "!pool__is_shut(room)", "1")
mutant("two_threads_have_one_slot", "heap_loops", "take_slot", "(!pool__mark", "(0 && !pool__mark")
mutant("front_door_is_freed_relaxed", "heap_loops", "close_loop", "_release", "_relaxed")
mutant("piece_misses_its_callers_stop", "stealing_loops", "help_with_loop",
    "frame.job = loop->stop_source", "frame.job = NULL")

-- The lock, and waiters

mutant("no_one_watches_the_lock", "chunks", "sleep_on_mutex", "!earlier &&", "0 &&")
mutant("release_forgets_older_sleepers", "chunks", "let_go", "|| pool__should_wake(mutex)")
mutant("handed_lock_is_also_released", "chunks", "release_to_sleeper", "!sleeper->insists", "1")
mutant("waiter_leaves_before_its_unpark", "chunks", "await",
    "pool__park(&waiter->parker, POOL_FOREVER)", "1")

-- Timers beside tasks, and time limits

mutant("no_worker_starts_to_watch", "handoff_service", "has_work_for_another",
    "spare -= pool__is_watch_wrong(self);")
mutant("series_keeps_its_place", "ring_service", "end_run",
    "pool__give_up_place(self, worker, job);", "(void)0;")
mutant("pending_timer_leaves_its_lane_idle", "stealing_service", "is_lane_idle",
    "pool__timers > 0", "pool__timers > 1")
omission("new_limit_wakes_no_minder", "ring_service", "start_timing", "wake")
omission("minder_has_no_successor", "ring_service", "end_minding", "wake")

-- Graphs

mutant("late_dependent_misses_the_stop", "heap", "list_edges",
    "= self->stopping", "= false")
mutant("late_edge_ignores_a_failure", "heap", "list_edges",
    "&& state != POOL_SUCCEEDED", "&& false")
mutant("ready_dependent_offers_no_room", "ring_lanes", "resolve",
    "self->places_freed", "0")
mutant("dropped_dependent_keeps_its_edges", "heap", "resolve_edges",
    "*job->doomed = edges;")
mutant("wait_runs_no_ancestor", "stealing_one", "descend",
    "pool__find_for_future(self, awaited, ancestor)", "false")
mutant("wait_gives_up_within_a_descent", "single", "find_ancestor",
    "awaited->is_stalled && awaited->must_give_up", "false")

-- Waits inside the pool, start hooks, and groups at a shutdown

omission("stall_is_never_relieved", "chunks", "add_worker", "relieve_stall")
omission("stuck_worker_serves_no_one", "chunks", "await_as_stuck", "serve")
mutant("lane_is_never_out_of_turns", "ring_lanes", "is_out_of_turns", ">=", ">")
mutant("first_job_counts_twice", "handoff_block", "pass_on_first_job", "-= is_queued", "-= 0")
mutant("member_is_refused_after_a_shutdown", "ring_lanes", "may_accept", "&& frame &&", "&& 0 &&")
mutant("stopped_member_succeeds", "ring_lanes", "end_member", "(self->stopping)", "(0)")

-- max_wait and blocking tasks

omission("departure_offers_no_time", "late", "note_departure", "offer_time_if_wanted")
omission("submitter_sleeps_without_looking", "late", "await_time", "offer_time")
omission("blocked_worker_calls_no_spare", "spares", "switch_role", "serve")
omission("sleeper_keeps_its_permit", "spares", "give_up_role", "set_role")
mutant("returning_worker_keeps_its_permit", "spares", "secure_role",
    "pool__has_free_permit(self, self->roles - POOL__PERMITTED)", "true")
mutant("full_pool_leaves_a_spare_idle", "spares_bounded", "become_extra",
    "!pool__wants_extra(self)", "true")

-- stylua: ignore end

return mutants
