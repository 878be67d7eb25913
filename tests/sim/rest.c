/* What must hold whenever every thread is blocked. Nothing is on its way then, so a thread that
 * sleeps beside what it waits for has lost a wake-up, even if a time-out would save it later. */
#include "ledger.h"

#include <inttypes.h>

typedef struct census {
    pool_stats stats;
    size_t workers, idle_workers;
    size_t computing; /* workers that are neither idle nor in a blocking task */
    size_t offered, accepted, completed, failed, dropped, queued, active, active_series;
    size_t running_followers, waiting_forks, deliverable, dropping;
    size_t placeless; /* queued, and may have no place to count */
    size_t followers, held_back; /* queued, but outside `capacity`; and perhaps not ready */
} census;

static void count_ended(census *seen, const job *subject) {
    bool has_run = subject->runs > 0 && !subject->period;
    seen->completed += has_run;
    seen->failed += has_run && has_failed(subject);
    seen->dropped += !has_run;
    seen->deliverable += subject->is_post && !subject->is_lane_post && subject->deliveries == 0;
}

static bool may_be_queued(const job *subject) {
    return is_waiting(subject) ||
        (subject->is_batched && subject->stage == OUTSIDE && !is_over(subject));
}

static void count_job(census *seen, const job *subject) {
    if (subject->is_fork) {
        seen->waiting_forks += is_waiting(subject);
        return;
    }
    /* A series keeps its place while it runs, and gives it up before it is dropped. */
    seen->active_series +=
        DELAY_QUEUE && subject->period && subject->stage != OUTSIDE && subject->stage != DROPPING;
    seen->dropping += subject->stage == DROPPING;
    seen->offered += subject->status == OFFERED;
    seen->held_back += may_be_queued(subject) && is_held_back(subject);
    seen->placeless +=
        HANDOFF_QUEUE && (subject->lane || subject->is_dependent) && !is_over(subject);
    if (subject->status != ACCEPTED)
        return;
    bool is_exempt = subject->follows || (subject->is_timer && !DELAY_QUEUE);
    seen->followers += is_exempt && is_waiting(subject);
    seen->running_followers += is_exempt && subject->stage != OUTSIDE;
    seen->accepted++;
    if (is_over(subject))
        count_ended(seen, subject);
    else if (is_waiting(subject))
        seen->queued++;
    else
        seen->active++;
}

static census take_census(void) {
    census seen = {.stats = pool_get_stats(ledger.pool)};
    for (int thread = 0; thread < SIM_MAX_THREADS; thread++) {
        if (!sim_is_live_worker(thread))
            continue;
        seen.workers++;
        seen.idle_workers += ledger.actors[thread].depth == 0;
        const job *own = ledger.actors[thread].job;
        seen.computing +=
            ledger.actors[thread].depth > 0 && !(own && own->stage == INSIDE && is_blocking(own));
    }
    EACH_JOB(each) {
        count_job(&seen, each);
    }
    return seen;
}

static void check_counter(const char *name, uint64_t counted, uint64_t least, uint64_t most) {
    REQUIRE(least <= counted && counted <= most,
        "at rest, %s is %" PRIu64 ", not %" PRIu64 " to %" PRIu64, name, counted, least, most);
}

static void check_stats(const census *seen) {
    const pool_stats *stats = &seen->stats;
    /* The jobs of a call that has not returned may be anywhere. */
    size_t slack = seen->offered;
    size_t failed_series = 0; /* which count as dropped if a cancel came first */
    EACH_JOB(each) {
        failed_series += each->period && has_failed(each) && is_over(each);
    }
    uint64_t sum = stats->completed + stats->dropped + stats->queued + stats->active;
    check_counter("accepted", stats->accepted, sum, sum);
    check_counter("accepted", stats->accepted, seen->accepted, seen->accepted + slack);
    check_counter("queued", stats->queued, seen->queued, seen->queued + slack);
    check_counter("active", stats->active, seen->active, seen->active + slack);
    slack += failed_series;
    check_counter("completed", stats->completed, seen->completed, seen->completed + slack);
    check_counter("failed", stats->failed, seen->failed, seen->failed + slack);
    check_counter(
        "rejected", stats->rejected, ledger.refusals, ledger.refusals + ledger.invocations);
    check_counter("workers", stats->workers, seen->workers, seen->workers);
    check_counter("peak_workers", stats->peak_workers, seen->workers, ledger.largest_max);
    bool needs_watcher = false;
    for (const group *each = ledger.groups; each < ledger.groups + ledger.group_count; each++)
        needs_watcher |= each->time_limit > 0;
    if (GROWS_FIRST && !ledger.was_resized)
        check_counter("peak_workers", stats->peak_workers, 0,
            (uint64_t)CORE_WITH(CPUS) + ledger.most_rivals + 1 + needs_watcher);
}

static bool has_ready_job(const census *seen, int64_t until) {
    if (!TIMERS)
        return seen->stats.queued > seen->held_back;
    bool is_ready = false;
    EACH_JOB(each) {
        if (!is_waiting(each) || is_held_back(each))
            continue;
        if (!each->due_by)
            each->due_by = pool_time() + each->delay;
        is_ready |= MANUAL_CLOCK ? each->due_by <= pool_time() : each->due_by < until;
    }
    return is_ready;
}

static bool could_grow(const census *seen) {
    return seen->workers < seen->stats.max_size && !sim_has_faulted() && !ledger.shutdown;
}

/* Returns whether another worker may take work. */
static bool check_spares(const census *seen, bool has_work) {
    bool may_take = seen->computing < seen->stats.core_size;
    REQUIRE(!has_work || !may_take || !could_grow(seen), "work waits for a worker that blocks");
    /* A full pool grows, and a task that waits for others lets one more in. A worker that drops the
     * blocking series which it has just run has taken nothing. */
    REQUIRE(seen->computing <= seen->stats.core_size + seen->dropping || CAN_FILL ||
            (ledger.deeds & HANDS_IN),
        "%zu workers compute at once", seen->computing);
    return may_take;
}

static void check_workers(const census *seen, int64_t until) {
    bool has_work = has_ready_job(seen, until) || seen->waiting_forks > 0;
    has_work &= !BLOCKING || check_spares(seen, has_work);
    REQUIRE(!has_work || seen->idle_workers == 0, "work is ready while a worker sleeps");
    /* When the last worker fails to start, what it leaves is dropped one job after another. */
    bool is_clearing_up = seen->dropping > 0 && sim_has_faulted();
    REQUIRE(seen->stats.queued <= seen->held_back || seen->workers > 0 || is_clearing_up,
        "a job is stranded with no worker");
    REQUIRE(
        seen->idle_workers == 0 || !has_loop_that_wants_help(), "a worker sleeps beside a loop");
    bool tasks_bring_work = TIMERS || STEALING_QUEUE || GROUPS || LANES || LOOPS || DEPENDENCIES;
    REQUIRE(
        seen->idle_workers == 0 || !ledger.shutdown || tasks_bring_work || ledger.start_hooks > 0,
        "a worker sleeps through a shutdown");
    REQUIRE(!has_work || !DELAY_QUEUE || seen->workers >= seen->stats.core_size ||
            sim_has_faulted() || ledger.was_resized,
        "a timer is due, and the pool has not grown back");
    REQUIRE(
        !has_work || !(STEALING_QUEUE || GROWS_FIRST) || !could_grow(seen) || ledger.was_resized,
        "work is ready, and the pool has not grown");
    /* A thread in its stop hook is no longer a worker, and one in its start hook may yet fail. */
    REQUIRE(
        seen->idle_workers == 0 || seen->stats.workers <= seen->stats.max_size + ledger.start_hooks,
        "a worker above the maximum sleeps");
}

static void check_is_full(const census *seen, const call *blocked) {
    /* Of a batch, any job may be the one that waits. */
    bool may_wait = false;
    bool may_come = false;
    bool is_lane_job = false;
    for (const job *each = blocked->job; each < blocked->job + blocked->count; each++) {
        if (is_lane_full(each->lane) && !is_shut_out(each) && !is_too_late(each))
            return;
        may_wait |= !is_shut_out(each);
        may_come |= !is_too_late(each);
        is_lane_job |= each->lane || each->is_dependent;
    }
    REQUIRE(may_wait, "a submitter sleeps, though its group or lane is shut");
    REQUIRE(may_come, "a submitter sleeps through a shutdown");
    if (MAX_WAIT > 0) {
        bool lacks_cpus = BLOCKING && seen->computing >= seen->stats.core_size;
        REQUIRE(seen->stats.queued > 0 &&
                (lacks_cpus || (seen->idle_workers == 0 && !could_grow(seen))),
            "a submitter sleeps, though its task would not wait");
        return;
    }
    size_t held = seen->stats.queued - seen->followers + seen->active_series;
    /* A worker may have taken its job just as a resize dismissed it, and so have no place. */
    size_t surplus =
        seen->stats.workers > seen->stats.max_size ? seen->stats.workers - seen->stats.max_size : 0;
    REQUIRE(CAN_FILL && held + surplus + 1 > CAPACITY, "a submitter sleeps beside room");
    /* A job may count on a worker that then fails to start, or first runs a continuation, after
     * which a resize may dismiss it. */
    size_t dismissed = GROUPS && ledger.was_resized ? ledger.largest_max - seen->workers : 0;
    REQUIRE(held <= CAPACITY + seen->running_followers + seen->placeless + dismissed ||
            sim_has_faulted(),
        "%zu jobs wait, beyond the capacity", held);
    REQUIRE(DELAY_QUEUE || is_lane_job || seen->held_back > 0 ||
            (seen->idle_workers == 0 && !could_grow(seen)),
        "a submitter sleeps beside a free worker or seat");
}

static void check_invocation(const call *blocked) {
    size_t over = 0;
    for (const job *each = blocked->job; each < blocked->job + blocked->count; each++) {
        over += is_over(each);
        bool has_won = is_over(each) && each->runs > 0 && !has_failed(each);
        /* It may still wait for room, or for a loser that was with a worker in its start hook. */
        bool may_wait = BLOCK_POLICY || (HAS_ON_THREAD_START && sim_has_faulted());
        REQUIRE(!has_won || blocked->kind != IN_INVOKE_ANY || may_wait,
            "pool_invoke_any sleeps after job %d has won", each->id);
    }
    REQUIRE(over < blocked->count, "an invocation sleeps after its jobs have ended");
}

static void check_joiner(const job *awaited) {
    REQUIRE(!is_over(awaited), "a thread sleeps after fork %d ended", awaited->id);
    EACH_JOB(each) {
        REQUIRE(!each->is_fork || !is_waiting(each) || each->forker != awaited->thread,
            "fork %d waits while the joiner of its ancestor sleeps", each->id);
    }
}

static bool has_unfinished_job(const census *seen) {
    return seen->stats.queued + seen->stats.active > 0 || has_running_loop();
}

static void check_napper(job *subject) {
    const job *root = subject ? root_of(subject) : NULL;
    REQUIRE(!(root && root->is_interrupted) && !is_asked_to_stop(root) && !ledger.shutdown_now,
        "a nap lasts through a request to stop");
}

static void check_alarm(const call *blocked, int64_t until) {
    bool is_limited =
        blocked->kind == IN_SLEEP || (blocked->kind == IN_HAND_IN && blocked->count == 1);
    const group *limiting = is_limited && blocked->job ? root_of(blocked->job)->group : NULL;
    REQUIRE(!limiting || until <= limiting->limit_by, "a thread will sleep past its time limit");
}

/* An idle worker watches the time limit of a member that waits. So does a thread that it holds up.
 */
static void check_limit_is_watched(const census *seen, const job *member, int64_t until) {
    bool is_watched = seen->idle_workers > 0;
    for (const actor *each = ledger.actors; each < ledger.actors + SIM_MAX_THREADS; each++)
        is_watched |= each->call.kind == IN_HAND_IN || each->call.kind == IN_TAKE ||
            (each->call.kind == IN_GET && each->call.job == member);
    REQUIRE(
        !is_watched || member->follows || !is_waiting(member) || until <= member->group->limit_by,
        "job %d will wait past its time limit", member->id);
}

static void check_sleeper(const census *seen, const call *blocked) {
    switch (blocked->kind) {
    case IN_HAND_IN:
        check_is_full(seen, blocked);
        break;
    case IN_JOIN:
        check_joiner(blocked->job);
        break;
    case IN_GET:
        REQUIRE(!is_over(blocked->job), "a thread sleeps after job %d ended", blocked->job->id);
        break;
    case IN_INVOKE_ALL:
    case IN_INVOKE_ANY:
        check_invocation(blocked);
        break;
    case IN_SLEEP:
        check_napper(blocked->job);
        break;
    case IN_TAKE:
        REQUIRE(seen->deliverable == 0 && !pool_is_terminated(ledger.pool), "a taker oversleeps");
        break;
    case IN_AWAIT_IDLE:
        REQUIRE(has_unfinished_job(seen), "pool_await_idle sleeps in an idle pool");
        break;
    case IN_AWAIT_TERMINATION:
        REQUIRE(!pool_is_terminated(ledger.pool), "pool_await_termination oversleeps");
        break;
    case IN_GROUP_WAIT:
        check_group_waiter(blocked->group);
        break;
    case IN_LANE_AWAIT:
        check_lane_waiter(blocked->lane);
        break;
    case IN_LANE_TAKE:
        check_lane_taker(blocked->lane);
        break;
    case IN_LOOP:
        REQUIRE(blocked->loop->running > 0 || (blocked->loop->is_left && seen->workers > 0),
            "pool_for sleeps while no piece runs");
        break;
    case IN_SHUTDOWN_NOW:
    case IN_GROUP_CANCEL:
    case NO_CALL:
        break;
    }
}

/* A call that is in a drop function has not finished its work, but must hold up no one else's. */
static void check_beside_drop(const census *seen, int64_t until) {
    if (ledger.shutdown)
        return;
    EACH_JOB(each) {
        /* The task that the worker is ending keeps its turn meanwhile. */
        if (LANES && each->stage == DROPPING && sim_is_live_worker(each->thread))
            return;
    }
    check_workers(seen, until);
    /* If a start hook has caused the drop, a submitter may be waiting for that hook. */
    bool awaits_room = ledger.start_hooks == 0;
    for (const actor *each = ledger.actors; each < ledger.actors + SIM_MAX_THREADS; each++)
        if ((each->call.kind == IN_HAND_IN && awaits_room) || each->call.kind == IN_SLEEP)
            check_sleeper(seen, &each->call);
}

void program_at_rest(int64_t until) {
    if (!ledger.pool)
        return;
    census seen = take_census();
    if (seen.dropping > 0) {
        check_beside_drop(&seen, until);
        return;
    }
    check_stats(&seen);
    check_workers(&seen, until);
    EACH_JOB(each) {
        if (each->group && each->status == ACCEPTED) {
            check_member_at_rest(each);
            check_limit_is_watched(&seen, each, until);
        }
        if (each->lane)
            check_lane_at_rest(each);
        if (each->is_dependent && awaits_predecessors(each))
            check_dependent_at_rest(each);
    }
    for (int thread = 0; thread < SIM_MAX_THREADS; thread++) {
        check_sleeper(&seen, &ledger.actors[thread].call);
        check_alarm(&ledger.actors[thread].call, until);
    }
    bool is_terminated = pool_is_terminated(ledger.pool);
    REQUIRE(is_terminated == (ledger.shutdown && !has_unfinished_job(&seen)),
        "the pool has %sterminated", is_terminated ? "" : "not ");
    REQUIRE(!ledger.descriptor ||
            sim_is_readable(ledger.descriptor) == (seen.deliverable > 0 || is_terminated),
        "the completion descriptor is wrong");
}

/* Left alone, a pool sheds its surplus workers, and then makes no wake-ups. */
void check_retirement(void) {
    enum { PATIENCE = 500 };
    sim_settle();
    for (int beats = 0; sim_has_alarms(); beats++) {
        REQUIRE(beats < PATIENCE, "an idle pool keeps waking");
        pause_a_beat();
        sim_settle();
    }
    pool_stats stats = pool_get_stats(ledger.pool);
    REQUIRE(
        stats.workers > 0 || ledger.shutdown || sim_has_faulted() || sim_unjoined_workers() <= 1,
        "the stacks of retired workers are kept");
    REQUIRE(stats.workers <= (CORE_TIMEOUT ? 0 : stats.core_size), "%zu workers never retire",
        stats.workers);
}

/* Whatever has gone before, an idle pool has each of its places again, and no more. A thread in a
 * stop hook would hold a seat meanwhile, and a start hook's own job a place. */
void check_room(void) {
    bool has_hook = HAS_ON_THREAD_STOP || (HAS_ON_THREAD_START && (ledger.deeds & HANDS_IN));
    if (!CAN_FILL || DELAY_QUEUE || MAX_WAIT > 0 || has_hook)
        return;
    sim_set_famine(false);
    pool_await_idle(ledger.pool, POOL_FOREVER);
    sim_settle();
    if (ledger.shutdown)
        return;
    size_t room = CAPACITY + pool_get_stats(ledger.pool).max_size;
    for (size_t taken = 0; taken <= room; taken++) {
        job *subject = new_job(RETURNS);
        subject->is_gated = true;
        offer(subject, TRY, 0);
        REQUIRE((subject->status == ACCEPTED) == (taken < room), "an idle pool has too %s places",
            taken < room ? "few" : "many");
    }
    EACH_JOB(each) {
        each->is_gated = false;
        sim_wake(each, 1);
    }
}
