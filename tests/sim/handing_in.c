/* The moves that hand in work, and when a pool may refuse it. */
#include "ledger.h"

/* What was so when a call began. */
typedef struct attempt {
    bool must_refuse;
    bool must_refuse_first; /* for its group or lane */
    int64_t deadline;
    call outer;
} attempt;

bool is_shut_out(const job *subject) {
    return is_called_off(subject->group) || (subject->lane && subject->lane->close == HAS_RETURNED);
}

/* Whether a shutdown that has begun applies to it. */
bool is_too_late(const job *subject) {
    return subject->is_from_member ? ledger.shutdown_now : ledger.shutdown;
}

static attempt begin_attempt(call inner, int64_t timeout) {
    bool keeps_its_own = STEALING_QUEUE && sim_is_live_worker(sim_self());
    for (const job *each = inner.job; each < inner.job + inner.count; each++)
        keeps_its_own |= each->is_from_member;
    return (attempt){
        .must_refuse = (keeps_its_own ? ledger.shutdown_now : ledger.shutdown) == HAS_RETURNED,
        .must_refuse_first = is_shut_out(inner.job),
        .deadline = timeout == POOL_FOREVER ? SIM_NEVER : sim_now() + timeout,
        .outer = begin_call(inner)};
}

void check_saturation(const job *subject) {
    REQUIRE(DELAY_QUEUE || !subject->is_timer, "timer %d meets the policy", subject->id);
    /* A worker that is in a thread hook holds a seat, but takes no job. */
    bool all_seats_work = GROWS_FIRST && HAS_ON_THREAD_START + HAS_ON_THREAD_STOP == 0;
    unsigned holds = CAPACITY + (all_seats_work ? MAX_WITH(CPUS) : 0);
    if (sim_has_faulted() || ledger.was_resized)
        holds = CAPACITY;
    if (subject->lane || subject->is_dependent)
        holds = CAPACITY; /* it may have to wait while workers idle */
    if (MAX_WAIT > 0)
        holds = 2; /* one that runs, and one that waits */
    unsigned expiring = 0; /* workers that may be busy with a time limit */
    for (const group *each = ledger.groups; each < ledger.groups + ledger.group_count; each++)
        expiring += each->time_limit > 0 && sim_now() >= each->limit_not_before;
    REQUIRE((CAN_FILL && subject->rivals + expiring >= holds) || may_find_lane_full(subject),
        "job %d finds the pool full with only %u others", subject->id, subject->rivals);
}

static void check_refusal(const job *subject, const attempt *began, int error, bool is_try) {
    if (error == ESHUTDOWN) {
        bool is_welcome = subject->is_from_member && !subject->delay && !subject->period &&
            root_of(subject->parent)->stage == INSIDE;
        REQUIRE((is_welcome ? ledger.shutdown_now : ledger.shutdown) ||
                (subject->lane && subject->lane->close),
            "an open pool gives ESHUTDOWN");
    } else if (error == ECANCELED) {
        REQUIRE(may_be_called_off(subject->group), "job %d is refused by its group", subject->id);
    } else if (error == EDEADLK) {
        REQUIRE(BLOCK_POLICY && sim_is_live_worker(sim_self()), "EDEADLK for no reason");
    } else if (error == EAGAIN && !sim_has_faulted()) {
        REQUIRE(is_try ? sim_now() >= began->deadline : ABORT_POLICY, "EAGAIN for no reason");
        check_saturation(subject);
    } else {
        REQUIRE(sim_has_faulted() && (error == EAGAIN || error == ENOMEM), "error %d", error);
    }
}

static void accept(job *subject) {
    subject->status = ACCEPTED;
    subject->accepted_at = ++ledger.events;
    sim_release(subject);
    untie(subject);
}

static void refuse(job *subject) {
    subject->status = REFUSED;
    subject->is_closed = true;
    if (subject->future) {
        see_done(subject);
        sim_free(subject->future);
        subject->future = NULL;
    }
    untie(subject);
}

void answer(job *subject, int error) {
    ledger.refusals += error != 0;
    (error ? refuse : accept)(subject);
}

static int call_schedule(pool_executor *pool, job *timer) {
    pool_task task = task_for(timer);
    if (timer->period > 0)
        return pool_schedule_at_fixed_rate(pool, timer->future, task, timer->delay, timer->period);
    if (timer->period < 0)
        return pool_schedule_with_fixed_delay(
            pool, timer->future, task, timer->delay, -timer->period);
    return pool_schedule(pool, timer->future, task, timer->delay);
}

static int call_pool(job *subject, manner how, int64_t timeout) {
    pool_executor *pool = the_pool();
    switch (how) {
    case EXECUTE:
        return pool_execute(pool, task_for(subject));
    case SUBMIT:
        return pool_submit(pool, give_future(subject), task_for(subject));
    case TRY:
        return sim_one_in(2)
            ? pool_try_execute(pool, task_for(subject), timeout)
            : pool_try_submit(pool, give_future(subject), task_for(subject), timeout);
    case POST:
        subject->is_post = true;
        return pool_post(pool, give_future(subject), task_for(subject));
    case LANE_POST:
        return pool_lane_post(
            pool, subject->lane->lease.memory, give_future(subject), task_for(subject), timeout);
    case AFTER:
        return call_submit_after(pool, subject);
    default:
        return call_schedule(pool, subject);
    }
}

void offer(job *subject, manner how, int64_t timeout) {
    attempt began = begin_attempt((call){.kind = IN_HAND_IN, .job = subject, .count = 1}, timeout);
    int error = call_pool(subject, how, timeout);
    end_call(began.outer);
    sim_note("job %d is answered with %d", subject->id, error);
    REQUIRE(!began.must_refuse || error == ESHUTDOWN, "a closed pool gives %d", error);
    REQUIRE(!began.must_refuse_first || error, "job %d is taken by a group or lane that is shut",
        subject->id);
    if (error)
        check_refusal(subject, &began, error, how == TRY || how == LANE_POST);
    answer(subject, error);
}

/* Returns NULL if the run has enough jobs. */
static job *hand_in(manner how, int64_t timeout) {
    if (!has_room_for_jobs())
        return NULL;
    job *subject = new_job(ledger.deeds);
    tie(subject);
    offer(subject, how, timeout);
    return subject;
}

void execute(void) {
    hand_in(EXECUTE, POOL_FOREVER);
}

/* A job that only returns, in no group and on no lane. */
void execute_plain(void) {
    if (has_room_for_jobs())
        offer(new_job(RETURNS), EXECUTE, POOL_FOREVER);
}

/* The same, but it naps. */
void execute_nap(void) {
    if (!has_room_for_jobs())
        return;
    job *subject = new_job(RETURNS);
    subject->deed = NAPS;
    offer(subject, EXECUTE, POOL_FOREVER);
}

/* With plain jobs that nap. */
void fill_pool(void) {
    for (bool has_room = true; has_room && has_room_for_jobs();) {
        job *subject = new_job(RETURNS);
        subject->deed = NAPS;
        offer(subject, TRY, 0);
        has_room = subject->status == ACCEPTED;
    }
}

void submit(void) {
    hand_in(SUBMIT, POOL_FOREVER);
}

void submit_and_get(void) {
    job *subject = hand_in(SUBMIT, POOL_FOREVER);
    if (subject && subject->future)
        get_job(subject, POOL_FOREVER);
}

void try_briefly(void) {
    hand_in(TRY, 0);
}

void try_submit(void) {
    hand_in(TRY, any_timeout());
}

void post(void) {
    hand_in(COMPLETIONS ? POST : SUBMIT, POOL_FOREVER);
}

static void set_timer(int64_t delay, int64_t period) {
    if (!TIMERS || !has_room_for_jobs()) {
        submit();
        return;
    }
    job *timer = new_job(ledger.deeds);
    timer->delay = delay;
    timer->not_before = pool_time() + timer->delay;
    timer->period = period;
    timer->is_timer = true;
    tie(timer);
    if (!sim_one_in(4))
        give_future(timer);
    offer(timer, SCHEDULE, POOL_FOREVER);
}

void schedule(void) {
    set_timer(BEAT * sim_choose(4), 0);
}

/* Each is due before the last, but so late that a worker which polls for it runs out of steps. */
void schedule_far_ahead(void) {
    set_timer(BEAT * (400 / (1 + ledger.job_count)), 0);
}

void start_series(void) {
    set_timer(BEAT * sim_choose(4), sim_one_in(2) ? BEAT : -BEAT);
}

/* Batches. */

typedef struct batch {
    job *jobs;
    size_t count;
    pool_task tasks[MAX_BATCH];
    pool_future *futures;
} batch;

static void fill_batch(batch *work) {
    work->jobs = &ledger.jobs[ledger.job_count];
    work->count = 1 + sim_choose(MAX_BATCH);
    for (size_t i = 0; i < work->count; i++) {
        job *subject = new_job(ledger.deeds & (FAILS | NAPS));
        subject->is_batched = true;
        tie(subject);
        work->tasks[i] = task_for(subject);
    }
}

static void execute_jobs(job *jobs, const pool_task *tasks, size_t count) {
    size_t taken = 0;
    attempt began =
        begin_attempt((call){.kind = IN_HAND_IN, .job = jobs, .count = count}, POOL_FOREVER);
    int error = pool_execute_all(the_pool(), tasks, count, &taken);
    end_call(began.outer);
    REQUIRE((taken == count) == !error && !(began.must_refuse && taken > 0),
        "pool_execute_all takes %zu and gives %d", taken, error);
    if (error) {
        check_refusal(&jobs[taken], &began, error, false);
        ledger.refusals++;
    }
    for (size_t i = 0; i < count; i++)
        (i < taken ? accept : refuse)(&jobs[i]);
}

void execute_all(void) {
    if (!has_room_for_jobs())
        return;
    batch work;
    fill_batch(&work);
    execute_jobs(work.jobs, work.tasks, work.count);
}

/* So many short jobs that a spare worker stands by. Once in a run. */
void flood(void) {
    pool_task tasks[FLOOD];
    job *jobs = &ledger.jobs[ledger.job_count];
    for (size_t i = 0; i < FLOOD; i++)
        tasks[i] = task_for(new_job(RETURNS));
    ledger.flood_count = FLOOD;
    sim_hold_clock(sim_choose(4 * FLOOD));
    execute_jobs(jobs, tasks, FLOOD);
}

static void fill_invocation(batch *work) {
    fill_batch(work);
    ledger.invocations++;
    work->futures = sim_allocate(work->count * sizeof(pool_future));
    for (size_t i = 0; i < work->count; i++)
        work->jobs[i].is_invoked = work->jobs[i].may_be_cancelled = true;
}

static bool is_any_tied(const batch *work) {
    for (const job *each = work->jobs; each < work->jobs + work->count; each++)
        if (each->group || each->lane)
            return true;
    return false;
}

static void end_invocation(batch *work, const attempt *began, int error) {
    end_call(began->outer);
    if (error == ETIMEDOUT)
        REQUIRE(sim_now() >= began->deadline, "an invocation times out early");
    else if (error && !is_any_tied(work) &&
        !(error == EDEADLK && may_give_up(NULL))) /* else it matters which one was refused */
        check_refusal(&work->jobs[work->count - 1], began, error, false);
    for (job *each = work->jobs; each < work->jobs + work->count; each++) {
        each->status = ACCEPTED;
        each->future = &work->futures[each - work->jobs];
        see_done(each);
        each->future = NULL;
        untie(each);
    }
    sim_free(work->futures);
}

void invoke(void) {
    if (!has_room_for_jobs())
        return;
    job *subject = new_job(ledger.deeds & (FAILS | NAPS));
    subject->is_batched = subject->is_invoked = true;
    tie(subject);
    pool_future *future = sim_allocate(sizeof *future);
    attempt began =
        begin_attempt((call){.kind = IN_INVOKE_ALL, .job = subject, .count = 1}, POOL_FOREVER);
    int error = pool_invoke(the_pool(), future, task_for(subject));
    end_call(began.outer);
    bool was_taken = error == 0 || error == EIO || error == ECANCELED;
    if (!was_taken)
        check_refusal(subject, &began, error, false);
    subject->future = future;
    answer(subject, was_taken ? 0 : error);
    release_future(subject);
}

void invoke_all(void) {
    if (!has_room_for_jobs())
        return;
    batch work;
    fill_invocation(&work);
    int64_t timeout = any_timeout();
    attempt began = begin_attempt(
        (call){.kind = IN_INVOKE_ALL, .job = work.jobs, .count = work.count}, timeout);
    int error = pool_invoke_all(the_pool(), work.futures, work.tasks, work.count, timeout);
    end_invocation(&work, &began, error);
}

void invoke_any(void) {
    if (!has_room_for_jobs())
        return;
    batch work;
    fill_invocation(&work);
    int64_t timeout = any_timeout();
    size_t winner = work.count;
    attempt began = begin_attempt(
        (call){.kind = IN_INVOKE_ANY, .job = work.jobs, .count = work.count}, timeout);
    int error = pool_invoke_any(the_pool(), work.futures, work.tasks, work.count, timeout, &winner);
    end_invocation(&work, &began, error == EIO ? 0 : error);
    REQUIRE(error || (winner < work.count && work.jobs[winner].outcome == POOL_SUCCEEDED),
        "the winner has not succeeded");
    for (size_t i = 0; i < work.count; i++)
        REQUIRE(error != EIO || work.jobs[i].outcome != POOL_SUCCEEDED, "a winner is overlooked");
}
