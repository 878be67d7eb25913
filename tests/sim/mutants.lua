-- Mistakes that the explorer must catch. Each replaces the one place in a template that holds
-- `from` with `to`, or with nothing, and is run as one of the explorer's pools.

local mutants = {}

local function mutant(name, pool, file, from, to)
    mutants[name] = { pool = pool, file = file .. ".c", from = from, to = to }
end

-- Wake-ups.
mutant("put_wakes_no_one", "chunks", "queue/shared", "pool__summon(self);")
mutant("taker_summons_no_one", "chunks", "loop/queue", "pool__summon(self);", ";")
mutant("shutdown_wakes_no_worker", "chunks", "api/lifecycle", "pool__wake_all(self, &self->idle);")
mutant("shutdown_wakes_no_submitter", "single", "admit/room", "//> into closing", "//> into x, if")
mutant("stop_wakes_no_sleeper", "chunks", "core/frame", "pool__wake_for(", "(void)(")
mutant("take_offers_no_room", "single", "admit/room_watch", "//> into took job", "//> into x, if")
mutant(
    "room_is_not_passed_on",
    "single",
    "admit/room_watch",
    "!pool__request_room(self)) pool",
    "0) pool"
)
mutant("idle_worker_offers_no_room", "handoff_block", "loop/handoff", "pool__wake_one(", "(void)(")
mutant("post_wakes_no_taker", "handoff_abort", "feature/completions", "pool__wake_one(", "(void)(")
mutant("earlier_timer_wakes_no_one", "delay", "timer/timers", "< self->alarm", "< 0")
mutant("next_run_wakes_no_one", "delay_block", "loop/timer", "< self->alarm", "< 0")
mutant("leader_has_no_successor", "delay", "loop/timer", "pool__wake_one(self, &self->idle);", ";")
mutant("thief_wakes_no_joiner", "stealing", "loop/steal", "pool__wake_for(", "(void)(")
mutant("fork_wakes_no_joiner", "stealing", "api/fork", "pool__wake_all(", "(void)(")
mutant("stop_hook_strands_work", "heap", "worker/replace", "pool__hire(self)", "(void)0")
mutant(
    "late_starter_rouses_no_one",
    "handoff_block",
    "feature/new_limits",
    "> self->max_size) pool",
    "< 1) pool"
)

-- Second looks.
mutant("last_worker_leaves_a_timer", "delay_fleeting", "loop/timer", "|| is_needed")
mutant(
    "first_job_hides_a_free_worker",
    "ring_threads_first",
    "admit/free_worker",
    "worker->has_job",
    "0"
)
mutant("sleeps_beside_room", "single", "admit/room_watch", "return is_full;", "return true;")
mutant(
    "joiner_sleeps_without_looking",
    "stealing",
    "api/fork",
    "!pool__is_done(fork) && !pool__can",
    "!pool__can"
)
mutant(
    "timed_out_get_leaves_early",
    "chunks",
    "core/future",
    "pool__park(&waiter.parker, POOL_FOREVER)"
)
mutant("timed_out_wait_leaves_early", "ring_block", "core/monitor", "(!unparked)", "(0)")
mutant("destroy_ignores_visitors", "single", "api/lifecycle", "self->visitors > 0", "0")
mutant(
    "trusts_a_starting_worker",
    "heap_discard",
    "worker/hire",
    "self->workers > self->starting",
    "self->workers > 0"
)
mutant("timer_fires_early", "delay", "timer/wheel", "(wheel) <= now", "(wheel) - 20000 <= now")
mutant(
    "sleeper_leaves_before_its_wake",
    "chunks",
    "platform/parker",
    "state)) != POOL__SIGNALLED;",
    "state)) < POOL__SIGNALLED;"
)

-- Rollbacks.
mutant("failed_start_keeps_its_seat", "chunks", "worker/hire", "worker->seated = false;")
mutant("failed_start_stays_counted", "chunks", "worker/hire", "self->workers--;")
mutant("failed_start_stays_busy", "handoff_abort", "worker/first_job", "pool__rest(self);")
mutant("refusal_keeps_its_demand", "ring_threads_first", "admit/threads_first", "self->demand--;")
mutant("refusal_keeps_its_place", "delay", "admit/timer", "pool__free_place(self);")
mutant("spare_chunk_leaks", "chunks_short", "queue/chunks", "atomic_load(&queue->spare)", "NULL")

-- Memory order.
mutant(
    "slot_is_not_published",
    "chunks",
    "queue/fifo",
    "puts + 1, memory_order_release",
    "puts + 1, memory_order_relaxed"
)
mutant(
    "result_is_not_published",
    "chunks",
    "core/future",
    "outcome, memory_order_release",
    "outcome, memory_order_relaxed"
)
mutant("thief_skips_the_barrier", "stealing", "steal/deque", "pool__barrier_everywhere();", ";")
mutant("sleeper_skips_the_barrier", "stealing", "steal/queues", "pool__barrier_everywhere();", ";")

return mutants
