/* The code that the pool calls: the task, its drop function and the hooks. */
#include "ledger.h"

enum { SERIES_LENGTH = 3, FEW_FORKS = 3, MAX_FORKS = 5, LONGEST_RELAY = 40 };

#define IS_SERIAL (MAX_WITH(CPUS) == 1 && !RESIZABLE && !CALLER_RUNS_POLICY && !STEALING_QUEUE)
#define KEEPS_ORDER                                                                                \
    (IS_SERIAL && !CORE_TIMEOUT && !GROUPS && !LANES && !TIMERS &&                                 \
        (BOUNDED_QUEUE || UNBOUNDED_QUEUE))

/* Returns what to give to leave. */
actor enter(job *subject) {
    REQUIRE(pool_current(), "user code runs with no current pool");
    /* An invocation takes its jobs even from a pool that has terminated, and so must drop them. */
    bool may_be_late = subject && subject->is_invoked && subject->stage == DROPPING;
    REQUIRE(!ledger.is_terminated || may_be_late, "user code runs after termination");
    REQUIRE(!subject || !subject->is_closed, "job %d is used after it was over", subject->id);
    ledger.crossings++;
    actor outer = *me();
    *me() = (actor){.job = subject, .depth = outer.depth + 1};
    return outer;
}

void leave(actor outer) {
    sim_step();
    ledger.crossings++;
    *me() = outer;
}

static int *index_holder(void) {
    int index = pool_worker_index();
    REQUIRE((index >= 0) == sim_is_live_worker(sim_self()), "the worker index is %d", index);
    REQUIRE(index < (int)ledger.largest_max, "worker %d is beyond the maximum", index);
    return index < 0 ? NULL : &ledger.index_holders[index];
}

/* Returns false if this thread has no index, or had claimed it already. */
static bool claim_index(void) {
    int *holder = index_holder();
    if (!holder || *holder == sim_self())
        return false;
    REQUIRE(*holder == 0, "thread %d has the same worker index", *holder);
    sim_write(holder, sizeof *holder); /* as per-worker state would be */
    *holder = sim_self();
    return true;
}

static void yield_index(void) {
    sim_write(index_holder(), sizeof(int));
    *index_holder() = 0;
}

/* Takes NULL, where no future can ask it to stop. */
void nap(job *subject) {
    int64_t span = BEAT * (1 + sim_choose(3));
    int64_t start = pool_time();
    call outer = begin_call((call){.kind = IN_SLEEP, .job = subject, .count = 1});
    int error = pool_sleep(span);
    end_call(outer);
    if (error)
        REQUIRE((subject && may_be_asked_to_stop(subject)) || ledger.shutdown_now,
            "a nap is stopped, though no one asked");
    else
        REQUIRE(pool_time() >= start + span, "pool_sleep returns early");
}

static void join(job *fork) {
    call outer = begin_call((call){.kind = IN_JOIN, .job = fork, .count = 1});
    int error = pool_join(fork->future);
    end_call(outer);
    REQUIRE(fork->runs == 1 && error == (has_failed(fork) ? EIO : 0), "fork %d ran %u times: %d",
        fork->id, fork->runs, error);
    see_done(fork);
    sim_free(fork->future);
    fork->future = NULL;
}

/* Forks a few jobs, perhaps blocks, and joins them in any order. */
void fork_and_join(job *forker) {
    bool is_aimed = forker->deed == FORKS_LEAVES;
    unsigned deeds = is_aimed ? RETURNS : ledger.deeds & (FAILS | NAPS | FORKS | LOOPS_TOO);
    job *forks[MAX_FORKS];
    unsigned count = 0;
    /* The last forks of a burst stay private, so a thief must raid for them. */
    bool is_burst = is_aimed && sim_one_in(2);
    unsigned wanted = is_burst ? MAX_FORKS : 1 + sim_choose(FEW_FORKS);
    while (count < wanted && has_room_for_jobs()) {
        job *fork = forks[count++] = new_job(deeds);
        fork->forker = sim_self();
        fork->is_fork = true;
        fork->status = ACCEPTED;
        pool_fork(give_future(fork), task_for(fork));
        if (is_aimed && (!is_burst || count == wanted))
            sim_dawdle();
    }
    if ((ledger.deeds & NAPS) && (is_aimed || sim_one_in(3)))
        nap(forker);
    while (count > 0) {
        unsigned next = sim_one_in(4) ? sim_choose(count) : count - 1;
        join(forks[next]);
        forks[next] = forks[--count];
    }
}

static void hand_in_from_task(void) {
    static move *const anywhere[] = {execute, submit, submit_after, try_briefly};
    static move *const helping[] = {
        execute, submit_and_get, get_end_of_chain, invoke_all, invoke_any};
    REQUIRE(pool_await_idle(pool_current(), POOL_FOREVER) == EDEADLK, "a task waits for itself");
    check_member_cannot_wait();
    if (ledger.deeds & WAITS_INSIDE)
        wait_inside();
    else if (STEALING_QUEUE && !LANES)
        helping[sim_choose(COUNT(helping))]();
    else
        anywhere[sim_choose(COUNT(anywhere))]();
}

static bool is_outsider_waiting(void) {
    EACH_JOB(each) {
        if (!each->parent && each->future && each->status == ACCEPTED && is_pending(each))
            return true;
    }
    return false;
}

/* For a pool with one worker, which must turn to the outsider in the end. */
static void relay(const job *runner) {
    unsigned legs = 0;
    for (; runner->parent; runner = runner->parent)
        legs++;
    if (!is_outsider_waiting())
        return;
    REQUIRE(legs < LONGEST_RELAY, "an outsider starves");
    job *next = new_job(RETURNS);
    next->deed = RELAYS;
    offer(next, EXECUTE, POOL_FOREVER);
}

/* A series ends itself, so that every run of a scenario does. */
static void end_series(job *series) {
    series->may_be_cancelled = true;
    if (series->future)
        REQUIRE(pool_cancel(series->future, false) == EBUSY, "a running series is not busy");
    else
        shut_down_now();
    series->is_last_run = true;
}

static void perform(job *subject) {
    while (subject->is_gated)
        sim_block(subject, SIM_NEVER);
    if (subject->deed == NAPS)
        nap(subject);
    else if (subject->deed == HANDS_IN)
        hand_in_from_task();
    else if ((subject->deed & (FORKS | FORKS_LEAVES)) && STEALING_QUEUE)
        fork_and_join(subject);
    else if (subject->deed == LOOPS_TOO)
        run_loop();
    else if (subject->deed == RELAYS)
        relay(subject);
    else if (subject->deed == SHUTS_DOWN)
        stop();
    else if (subject->is_fork && sim_one_in(2))
        sim_dawdle();
    if (subject->period && subject->runs == SERIES_LENGTH)
        end_series(subject);
}

static void check_turn(const job *subject) {
    if ((ledger.deeds & WAITS_INSIDE) && !SIZE_IS_FIXED)
        return; /* a waiter runs a job inside its own, and ahead of others */
    EACH_JOB(other) {
        REQUIRE(
            !IS_SERIAL || other == subject || other->stage == OUTSIDE || other->stage == DROPPING,
            "jobs %d and %d run at once", other->id, subject->id);
        REQUIRE(!KEEPS_ORDER || subject->is_dependent || other->is_dependent || other->runs == 0 ||
                !subject->accepted_at || other->offered_at < subject->accepted_at,
            "job %d has overtaken job %d", other->id, subject->id);
    }
}

static bool has_hooks(const job *subject) {
    return HAS_AFTER_TASK && !subject->is_fork;
}

static bool descends_from(const job *subject, const job *ancestor) {
    while (subject && subject != ancestor)
        subject = subject->parent;
    return subject;
}

static void check_thread_count(void) {
    unsigned alive = 0;
    for (int thread = 0; thread < SIM_MAX_THREADS; thread++)
        alive += sim_is_live_worker(thread);
    REQUIRE(alive <= 2 * ledger.largest_max + 1, "%u of the pool's threads are alive", alive);
}

/* For the first user code of a run. */
static void check_start(const job *subject) {
    check_thread_count();
    is_run_by_a_waiter(subject);
    check_predecessors(subject);
    REQUIRE(!ledger.is_stopped[sim_self()] || subject->is_fork || me()->depth > 0,
        "a worker takes job %d from under pool_shutdown_now", subject->id);
    if (subject->group)
        check_member_may_start(subject);
    if (subject->lane)
        check_lane_turn(subject);
}

int work(job *subject) {
    sim_note("runs job %d", subject->id);
    REQUIRE(me()->call.kind != IN_JOIN || (subject->is_fork && descends_from(subject, me()->job)),
        "a join runs job %d, which is a stranger's", subject->id);
    subject->thread = sim_self();
    if (!has_hooks(subject))
        check_start(subject);
    actor outer = enter(subject);
    bool has_claimed = claim_index();
    REQUIRE(subject->stage == (has_hooks(subject) ? BEFORE : OUTSIDE) && subject->drops == 0 &&
            (subject->runs == 0 || (subject->period && !subject->is_last_run)),
        "job %d runs once too often", subject->id);
    REQUIRE(pool_time() >= subject->not_before, "timer %d is early", subject->id);
    check_turn(subject);
    sim_read(&subject->input, 1);
    subject->stage = INSIDE;
    subject->runs++;
    sim_step();
    if (subject->follows)
        finish_request(subject->follows);
    perform(subject);
    sim_write(&subject->output, 1);
    subject->has_seen_shutdown_now = ledger.shutdown_now == HAS_RETURNED;
    leave(outer);
    /* A run inside the start hook may come before the job that the worker was hired with. */
    ledger.is_stopped[sim_self()] =
        ledger.is_draining && sim_is_live_worker(sim_self()) && me()->depth == 0;

    if (has_claimed)
        yield_index();
    subject->stage = has_hooks(subject) ? RETURNED : OUTSIDE;
    subject->not_before =
        subject->period < 0 ? pool_time() - subject->period : subject->not_before + subject->period;
    subject->delay = subject->period < 0 ? -subject->period : subject->period;
    subject->due_by = 0;
    subject->is_last_run |= has_failed(subject) && !SERIES_OUTLIVE_FAILURE;
    *sim_errno() = EDOM;
    return has_failed(subject) ? -1 : subject->id;
}

/* Such a thread drops its first job if there is no memory to queue it. */
static bool has_failed_to_start(void) {
    return me()->has_failed_hook && me()->depth == 0;
}

#if BLOCKING
int stall(job *subject) {
    return work(subject);
}
#endif

/* Whether it may have been left for a worker that then failed to start. */
static bool may_be_stranded(const job *subject) {
    return sim_has_faulted() &&
        (HAS_ON_THREAD_STOP || subject->follows || subject->lane || subject->is_dependent ||
            (HAS_ON_THREAD_START && (subject->is_from_inside || has_failed_to_start())));
}

/* Leaves out what its group may do to it. */
static bool may_be_dropped(const job *subject) {
    if (may_give_up(subject->lane))
        return true;
    if (subject->follows)
        return ledger.shutdown_now || may_be_stranded(subject);
    bool is_discarded = (CAN_FILL || subject->lane) && (DISCARD_POLICY || DISCARD_OLDEST_POLICY) &&
        (DELAY_QUEUE || !subject->is_timer);
    bool is_swept = ledger.shutdown &&
        (subject->period ? !SERIES_OUTLIVE_SHUTDOWN : !DELAYED_OUTLIVE_SHUTDOWN && subject->delay);
    is_swept |= subject->is_timer && subject->lane && subject->lane->close;
    return subject->may_be_cancelled || subject->is_last_run || ledger.shutdown_now ||
        is_discarded || is_swept || is_doomed(subject) || may_be_stranded(subject);
}

void forget(job *subject) {
    sim_note("drops job %d", subject->id);
    REQUIRE(subject->stage == OUTSIDE, "job %d is dropped while it runs", subject->id);
    if (!may_be_dropped(subject)) {
        REQUIRE(!subject->follows && may_be_called_off(subject->group),
            "job %d is dropped for no reason", subject->id);
        subject->group->is_seen_cancelled = true;
    }
    if (subject->group)
        see_member_dropped(subject);
    ledger.is_draining |= me()->call.kind == IN_SHUTDOWN_NOW;
    subject->stage = DROPPING;
    subject->thread = sim_self();
    actor outer = enter(subject);
    sim_read(&subject->input, 1);
    sim_write(&subject->output, 1);
    subject->drops++;
    if (subject->follows)
        finish_request(subject->follows);
    if (subject->deed == HANDS_IN)
        try_briefly();
    else if (subject->deed == NAPS && !MANUAL_CLOCK && sim_one_in(4))
        nap(NULL);
    leave(outer);
    subject->stage = OUTSIDE;
}

/* Hooks. Each calls the pool, which would hang if it held its lock. */

static void visit(pool_executor *pool, job *subject) {
    actor outer = enter(subject);
    REQUIRE(pool == pool_current(), "a hook is given another pool");
    if (sim_one_in(4))
        pool_get_stats(pool);
    leave(outer);
}

static void pass_stage(pool_executor *pool, const pool_task *task, unsigned from, unsigned to) {
    job *subject = task->args.work.subject;
    REQUIRE(subject->stage == from, "the hooks of job %d are out of order", subject->id);
    subject->stage = INSIDE;
    visit(pool, subject);
    subject->stage = to;
}

void before_task(pool_executor *pool, const pool_task *task) {
    check_start(task->args.work.subject);
    pass_stage(pool, task, OUTSIDE, BEFORE);
}

void on_failure(pool_executor *pool, const pool_task *task) {
    pass_stage(pool, task, RETURNED, FAILURE_TOLD);
}

void after_task(pool_executor *pool, const pool_task *task) {
    pass_stage(pool, task, has_failed(task->args.work.subject) ? FAILURE_TOLD : RETURNED, OUTSIDE);
}

void on_saturated(pool_executor *pool, const pool_task *task) {
    check_saturation(task->args.work.subject);
    visit(pool, NULL);
}

static void visit_as_thread_hook(void) {
    actor outer = enter(NULL);
    if ((ledger.deeds & HANDS_IN) && sim_one_in(4))
        execute_plain(); /* the hook may have to run it while its starter waits */
    leave(outer);
}

int on_thread_start(pool_executor *pool) {
    sim_note("on_thread_start");
    REQUIRE(claim_index(), "a worker starts twice");
    ledger.start_hooks++;
    visit(pool, NULL);
    visit_as_thread_hook();
    ledger.start_hooks--;
    bool fails = sim_fault("on_thread_start");
    me()->has_failed_hook = fails;
    if (fails || !HAS_ON_THREAD_STOP)
        yield_index();
    return fails;
}

void on_thread_stop(pool_executor *pool) {
    sim_note("on_thread_stop");
    REQUIRE(!claim_index() || !HAS_ON_THREAD_START, "a worker stops that had not started");
    visit(pool, NULL);
    visit_as_thread_hook();
    yield_index();
}

void on_terminated(pool_executor *pool) {
    sim_note("on_terminated");
    visit(pool, NULL);
    REQUIRE(ledger.shutdown && ledger.terminations++ == 0, "on_terminated is called out of turn");
    close_all_jobs();
}
