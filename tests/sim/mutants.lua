-- Mistakes that the explorer must catch: mutant(NAME, POOL, "TEMPLATE FUNCTION", FROM, TO).
-- Each replaces the one place in that function that holds FROM with TO, or with nothing, and is run
-- as one of the explorer's pools. The function is named without its prefix.

local mutants = {}

local function mutant(name, pool, place, from, to)
    local file, within = place:match("(%S+) (%S+)")
    assert(not mutants[name], "two mutants are called " .. name)
    mutants[name] = { pool = pool, file = file .. ".c", within = within, from = from, to = to }
end

-- A call that is left out.
local function omission(name, pool, place, callee)
    mutant(name, pool, place, "pool__" .. callee .. "(", "(void)(0, ")
end

-- stylua: ignore start

-- Wake-ups

omission("put_wakes_no_one", "chunks", "shared/enqueue enqueue", "wake_worker")
omission("taker_wakes_no_one", "chunks", "shared/loop work", "wake_for_backlog")
mutant("shutdown_wakes_no_worker", "chunks", "api/shutdown shut_down",
    "&self->idle", "&(pool__list){0}")
mutant("shutdown_wakes_no_submitter", "single", "api/shutdown shut_down",
    "&self->awaiting_room", "&(pool__list){0}")
omission("stop_wakes_no_sleeper", "chunks", "core/monitor request_stop", "wake_all_second")
omission("take_offers_no_room", "single", "shared/loop take_next_job", "offer_room")
omission("room_is_not_passed_on", "single", "policy/place stop_awaiting_place", "wake_one")
omission("idle_worker_offers_no_room", "handoff_block", "handoff/loop await_job", "wake_one")
omission("post_wakes_no_taker", "handoff_abort", "feature/completions deliver", "wake_one")
mutant("earlier_timer_wakes_no_one", "delay", "timer/family add_timer",
    "< self->leader_alarm", "< 0")
mutant("next_run_wakes_no_one", "delay_block", "timer/loop continue_series",
    "pool__add_timer(self,", "pool__enter_timer(&self->calendar,")
omission("leader_has_no_successor", "delay", "timer/loop work", "call_worker")
omission("thief_wakes_no_joiner", "stealing", "steal/thief run_stolen_fork", "wake_all")
omission("fork_wakes_no_joiner", "stealing", "steal/fork announce_fork", "wake_all")
omission("stop_hook_strands_work", "heap", "shared/loop replace_worker", "start_worker")
omission("late_starter_wakes_no_one", "handoff_block", "core/worker arrive", "show_new_limits")

-- Second looks

mutant("last_worker_leaves_a_timer", "delay_fleeting", "timer/loop await_job", "|| is_needed")
mutant("first_job_hides_a_free_worker", "ring_threads_first", "shared/threads_first is_room_due",
    "+ self->starting_with_job")
mutant("sleeps_beside_room", "single", "shared/room request_room", "return is_full", "return true")
mutant("joiner_sleeps_without_looking", "stealing", "steal/fork await_thief",
    "!pool__is_done(fork) && !pool__has_forks", "!pool__has_forks")
mutant("timed_out_get_leaves_early", "chunks", "core/future sleep_on_future",
    "pool__park(&waiter.parker, POOL_FOREVER)")
mutant("timed_out_wait_leaves_early", "ring_block", "core/monitor wait_as", "(!unparked)", "(0)")
mutant("destroy_ignores_visitors", "single", "api/shutdown destroy", "self->visitors > 0", "0")
mutant("trusts_a_starting_worker", "single", "core/start is_served", "> self->starting", "> 0")
mutant("timer_fires_early", "delay", "timer/calendar first_due", "<= now", "- 20000 <= now")
mutant("sleeper_believes_any_wake", "chunks", "platform/linux park", "UINT_MAX);", "~0U); break;")
mutant("sleeper_leaves_before_its_wake", "chunks", "platform/linux park",
    "!= POOL__SIGNALLED", "% 2 == 1")

-- Rollbacks

omission("failed_start_keeps_its_seat", "chunks", "core/start undo_launch", "free_seat")
mutant("failed_start_stays_counted", "chunks", "core/start undo_launch", "self->workers--;")
omission("failed_start_stays_busy", "handoff_abort", "core/assign start_worker_for", "end_busy")
mutant("refusal_keeps_its_demand", "ring_threads_first", "core/assign unassign", "self->demand--;")
omission("refusal_keeps_its_place", "delay", "timer/admit admit", "free_place")
omission("spare_chunk_leaks", "chunks_short", "queue/chunks_elastic close_chunks", "return_chunk")

-- Memory order

mutant("slot_is_not_published", "chunks", "queue/fifo count_puts", "_release", "_relaxed")
mutant("result_is_not_published", "chunks", "core/future mark_done", "_release", "_relaxed")
mutant("thief_skips_the_barrier", "stealing", "steal/deque steal_from",
    "pool__barrier_everywhere()")
mutant("sleeper_skips_the_barrier", "stealing_hooked", "steal/sources watch_deques",
    "pool__barrier_everywhere()")

-- The lock

mutant("no_one_watches_the_lock", "chunks", "core/lock sleep_on_mutex", "!earlier &&", "0 &&")
mutant("watch_ends_after_one_look", "chunks", "core/lock sleep_on_mutex",
    "earlier ? POOL_FOREVER", "1 ? POOL_FOREVER")
mutant("release_forgets_older_sleepers", "chunks", "core/lock let_go",
    "|| pool__should_wake(mutex)")
mutant("woken_sleeper_stays_counted", "chunks", "core/lock sleep_on_mutex", "mutex->woken--;")
mutant("handed_lock_is_also_released", "chunks", "core/lock release_to_sleeper",
    "!= POOL__INSISTS", "!= -1")

-- Backlogs, claims and holes

mutant("woken_worker_stays_counted", "chunks", "core/waking wait_for_work", "woken -=", "woken |=")
mutant("worker_stands_by_for_good", "chunks", "core/waking stand_by", "!= seen", ">= seen")
omission("standby_stays_counted", "stealing", "core/waking stand_by", "dismiss_standby")
mutant("standby_is_dismissed_twice", "chunks", "core/waking dismiss_standby",
    "self->standby = NULL;")
mutant("searcher_stays_counted", "ring_block", "shared/loop search",
    "searcher = false", "searcher = 1")
mutant("claim_is_never_given_up", "single", "policy/place stop_awaiting_place", "claimant = NULL",
    "claimant = job->task")
mutant("claimant_waits_at_the_back", "single", "policy/place await_place",
    ".jumps_queue =", ".jumps_queue = 0 &&")
mutant("moved_job_keeps_its_old_slot", "ring_ballast", "queue/fifo close_holes",
    "pool__fill_slot(place, &job)", "*place = *slot")
omission("closing_holes_loses_chunks", "chunks_short", "queue/fifo close_holes", "return_chunk")
mutant("cancel_overtakes_the_puts", "chunks_short", "queue/fifo remove",
    "puts_seen =", "puts_seen |= 0 &")

-- Delay pools and exiting threads

mutant("delay_pool_does_not_grow_back", "delay", "timer/loop work", "call_worker", "wake_worker")
mutant("last_thread_is_not_joined", "heap_discard", "core/worker arrive",
    "#else pool__join_last_thread(self, worker);", "#else")
mutant("no_thread_reaps", "delay", "core/seats reap", "(!self->has_reaper)", "(0)")
mutant("reaper_joins_itself", "heap_discard", "core/seats reap", "(seat != own)", "(1)")

-- Stealing

mutant("join_takes_a_strangers_fork", "stealing_hooked", "steal/deque steal_from",
    "awaited &&", "0 &&")
omission("forker_is_no_source", "stealing", "steal/fork announce_fork", "add_source")
omission("own_queue_is_no_source", "stealing", "steal/admit enqueue_own", "add_source")
omission("work_is_passed_on_unwatched", "stealing", "steal/loop pass_on", "watch_deques")
mutant("patrol_never_ends", "stealing", "steal/loop patrol", "has_patrol = false", "has_patrol = 1")
mutant("outsider_is_never_favoured", "stealing_one", "steal/loop take_next_job", "first + i", "i")

-- Groups

omission("empty_group_answers_no_one", "stealing_one", "feature/groups release_group",
    "answer_waiters")
omission("started_next_answers_no_one", "delay_groups", "core/held unhold", "answer_waiters")
mutant("next_runs_from_its_group", "handoff_groups", "core/held take_ready",
    "== POOL__FOR_CONTINUATION", "== 99")
mutant("next_is_dropped_from_its_group", "ring_lanes", "core/ending end",
    "!= POOL_SUCCEEDED", "== 99")
mutant("next_is_stranded_by_shutdown_now", "heap_loops", "feature/groups release_group",
    "&& self->stopping", "&& 0")
omission("ready_job_calls_no_worker", "delay_groups", "core/serve serve_ready", "call_worker")
mutant("member_starts_after_a_cancel", "heap_loops", "core/run run",
    "pool__must_not_start(job->future)", "0")
mutant("cancel_takes_no_hold", "delay_groups", "feature/groups cancel_group",
    "pool__drop_if_waiting(self, member);",
    "group->pool__holds--, pool__drop_if_waiting(self, member), group->pool__holds++;")
mutant("cancel_wakes_no_submitter", "handoff_groups", "feature/groups cancel_group",
    "&self->awaiting_room", "&(pool__list){0}")
mutant("failure_cancels_nothing", "stealing_one", "feature/groups end_member",
    "group->cancel_on_failure", "0")
mutant("waiter_ignores_the_time_limit", "delay_groups", "feature/groups await_group",
    "can_expire ?", "0 ?")
mutant("deadline_wakes_no_submitter", "ring_lanes", "feature/group_members start_time_limit",
    "&self->awaiting_room", "&(pool__list){0}")
omission("failed_start_stays_a_member", "handoff_groups", "core/held undo_ties", "undo_joining")
omission("members_stay_through_a_stranger", "heap_loops", "shared/loop run_jobs",
    "leave_before_a_stranger")
omission("members_stay_after_the_last", "heap_loops", "shared/loop end_under_lock",
    "let_members_leave")
mutant("late_leaver_keeps_its_turn", "ring_lanes", "shared/leavers leave_later",
    "(member->lane)", "(0)")

-- Lanes

omission("ended_task_passes_no_turn", "chunks_lanes", "feature/lane_tasks end_turn", "pass_turn")
mutant("new_worker_overtakes_the_lane", "chunks_lanes", "shared/enqueue may_start_worker_for",
    "!pool__is_first_in_line(job->task->lane)", "0")
omission("lane_place_wakes_no_one", "ring_lanes", "feature/lane_tasks free_lane_place",
    "wake_one_second")
omission("lane_place_is_not_passed_on", "ring_lanes", "feature/lane_room stop_awaiting_lane",
    "wake_one_second")
omission("lane_task_offers_no_room", "ring_lanes", "feature/lane_turns stop_waiting_on_lane",
    "offer_room")
omission("done_post_wakes_no_taker", "chunks_lanes", "feature/lane_tasks deliver_to_lane",
    "wake_one_second")
omission("taker_wakes_no_next_taker", "ring_lanes", "feature/lane_tasks unpost_from_lane",
    "wake_one_second")
mutant("close_wakes_no_submitter", "ring_lanes", "feature/lanes lane_close",
    "&lane->pool__submitters", "&(pool__list){0}")
mutant("shutdown_now_leaves_a_lane", "chunks_lanes", "core/withdraw evict_any",
    "if (pool__evict(self, job)) return true;",
    "if (!pool__is_empty(self)) return pool__evict(self, job);")

-- Loans

omission("turn_ends_without_a_recall", "ring_stream", "feature/lane_tasks end_turn", "recall_loan")
omission("cancel_reaches_into_a_loan", "ring_stream", "core/withdraw drop_if_waiting",
    "recall_loan")
omission("shutdown_now_leaves_a_loan", "ring_stream", "core/withdraw evict_any", "recall_loan")
omission("stats_count_relayed_jobs", "ring_stream", "core/census all_queued", "recall_loan")
omission("relayed_jobs_keep_their_places", "ring_stream", "shared/enqueue enqueue", "recall_loan")
omission("submitter_sleeps_beside_a_loan", "ring_stream", "shared/room request_room", "recall_loan")
mutant("taker_sleeps_beside_a_loan", "ring_stream", "feature/lanes lane_take",
    "self->lent_lane == lane", "0")
mutant("loan_ignores_a_sleeping_taker", "ring_stream", "feature/lane_loan offer_loan",
    "|| lane->pool__takers.first")
mutant("member_is_relayed", "chunks_lanes", "feature/lane_loan can_relay", "&& !future->group")

-- Loops

mutant("caller_leaves_before_its_helpers", "heap_loops", "feature/loops dismiss_helpers",
    "POOL__AWAITED) > 0", "POOL__AWAITED) > 1")
omission("ended_loop_stays_open", "heap_loops", "feature/loops dismiss_helpers", "close_loop")
omission("last_helper_wakes_no_caller", "stealing_loops", "feature/loop_helpers help", "wake_one")
mutant("loop_wakes_no_helper", "stealing_loops", "feature/loops call_helpers",
    "&self->idle", "&(pool__list){0}")
omission("searcher_passes_no_loop_on", "heap_loops", "feature/loop_helpers pass_on_loops",
    "wake_one")
mutant("offer_is_taken_back_blindly", "heap_loops", "feature/loop_helpers take_back_offers",
    "atomic_compare_exchange_strong(", "(pool__helper_at(link)->offer = NULL, ")
mutant("offer_is_accepted_blindly", "heap_loops", "feature/loop_helpers await_offer",
    "return atomic_exchange(&worker->offer, pool__at_work(worker))",
    "pool__share *seen = worker->offer; worker->offer = pool__at_work(worker); return seen")
mutant("piece_misses_its_callers_stop", "stealing_loops", "feature/loop_helpers help",
    "frame.future = loop->stop_source", "frame.future = NULL")

-- The manual clock

mutant("advance_does_not_wait", "delay_manual", "feature/clock advance", "awake > 0", "awake > 1")

-- Graphs

mutant("late_dependent_misses_the_stop", "heap", "gates/dependencies/edges list_edges",
    "= self->stopping", "= false")
mutant("late_edge_ignores_a_failure", "heap", "gates/dependencies/edges list_edges",
    "&& state != POOL_SUCCEEDED", "&& false")
mutant("ready_dependent_offers_no_room", "ring_lanes", "gates/dependencies/dependents resolve",
    "self->places_freed", "0")
mutant("dropped_dependent_keeps_its_edges", "heap", "gates/dependencies/edges resolve_edges",
    "*job->doomed = edges;")
mutant("wait_runs_no_ancestor", "stealing_one", "workers/ancestors descend",
    "pool__find_for_future(self, awaited, ancestor)", "false")

-- stylua: ignore end

return mutants
