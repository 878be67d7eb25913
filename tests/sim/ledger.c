/* The record of each job, and the promise that it has exactly one end. */
#include "ledger.h"

struct ledger ledger;

/* Runs stay small. The rest of the array is for those that have passed this test already. */
bool has_room_for_jobs(void) {
    return ledger.job_count - ledger.flood_count < MAX_JOBS / 8;
}

deed choose_deed(unsigned deeds) {
    if (deeds & FORKS_LEAVES)
        return FORKS_LEAVES;
    unsigned chosen = RETURNS;
    for (unsigned each = FAILS, candidates = 1; each <= LAST_DEED; each *= 2)
        if ((each & deeds) && sim_one_in(++candidates))
            chosen = each;
    return (deed)chosen;
}

/* Until its future is seen done, a job may hold a place or a worker. */
static bool is_rival(const job *subject) {
    return !subject->is_fork && !subject->seen_done_at;
}

job *new_job(unsigned deeds) {
    REQUIRE(ledger.job_count < MAX_JOBS, "the scenario makes too many jobs");
    unsigned rivals = 0;
    EACH_JOB(other) {
        rivals += is_rival(other);
        other->rivals += other->status == OFFERED;
    }
    ledger.most_rivals = GREATER(ledger.most_rivals, rivals);
    job *fresh = &ledger.jobs[ledger.job_count];
    *fresh = (job){.id = ledger.job_count++,
        .deed = choose_deed(deeds),
        .parent = me()->job,
        .is_from_inside = me()->depth > 0,
        .offered_at = ++ledger.events,
        .rivals = rivals};
    sim_write(&fresh->input, 1);
    sim_note("offers job %d, with deed %d", fresh->id, fresh->deed);
    return fresh;
}

bool is_blocking(const job *subject) {
    return BLOCKING && subject->id % 3 != 1;
}

pool_task task_for(job *subject) {
    pool_task task = is_blocking(subject) ? pool_task_stall(subject) : pool_task_work(subject);
    task.priority = subject->id % 3;
    if (subject->group)
        task = pool_in_group(subject->group->lease.memory, task);
    if (subject->lane)
        task = pool_on_lane(subject->lane->lease.memory, task);
    return task;
}

pool_future *give_future(job *subject) {
    return subject->future = sim_allocate(sizeof(pool_future));
}

job *root_of(job *subject) {
    while (subject->is_fork)
        subject = subject->parent;
    return subject;
}

bool has_failed(const job *subject) {
    return subject->deed == FAILS && subject->runs > 0;
}

/* Whether a run has failed in a way that may end the job. */
bool is_failure(const job *subject) {
    return has_failed(subject) && !(subject->period && SERIES_OUTLIVE_FAILURE);
}

bool may_be_asked_to_stop(job *subject) {
    const job *root = root_of(subject);
    return root->may_be_cancelled || may_be_called_off(root->group);
}

static bool is_final(pool_state state) {
    return state != POOL_PENDING && state != POOL_RUNNING;
}

/* Looks without ordering any memory, taking a lock or letting another thread run. */
static pool_state peek_state(const pool_future *future) {
    return (pool_state)(future->word % 8); /* below its flags */
}

/* For a job with a future: whether no worker has it yet. */
bool is_pending(const job *subject) {
    return peek_state(subject->future) == POOL_PENDING;
}

/* For a job that has had a future, which is freed only once it is done. */
bool is_done(const job *subject) {
    return !subject->future || is_final(peek_state(subject->future));
}

/* By what has been called back, where there is such a sign. */
bool is_over(const job *subject) {
    if (subject->status == REFUSED || subject->seen_done_at || subject->hand_backs > 0)
        return true;
    if (subject->is_post && subject->status == ACCEPTED)
        return is_final(peek_state(subject->future));
    return subject->stage == OUTSIDE &&
        (subject->drops > 0 || (subject->runs > 0 && !subject->period));
}

bool is_waiting(const job *subject) {
    return subject->status == ACCEPTED && subject->stage == OUTSIDE && !is_over(subject);
}

actor *me(void) {
    return &ledger.actors[sim_self()];
}

/* A start hook can run before pool_create has returned. */
pool_executor *the_pool(void) {
    return me()->depth > 0 ? pool_current() : ledger.pool;
}

/* The checks take a call that has returned to precede any that begins later, on whatever thread. */
call begin_call(call inner) {
    sim_compare_notes();
    call outer = me()->call;
    me()->call = inner;
    return outer;
}

void end_call(call outer) {
    sim_compare_notes();
    me()->call = outer;
}

void close_job(job *subject) {
    REQUIRE(subject->stage == OUTSIDE, "job %d is said to be over while it runs", subject->id);
    REQUIRE(!subject->future || subject->status == OFFERED || is_final(peek_state(subject->future)),
        "job %d is said to be over, but its future is not done", subject->id);
    subject->is_closed = true;
}

/* For a thread that may now rely on all that the job did. */
void close_and_read(job *subject) {
    close_job(subject);
    sim_read(&subject->output, 1);
}

void close_all_jobs(void) {
    EACH_JOB(each) {
        if (each->status == ACCEPTED)
            close_job(each);
    }
    close_loops_begun_before(++ledger.events);
    ledger.is_terminated = true;
}

static pool_state expected_outcome(const job *subject) {
    if (subject->runs == 0 || subject->period)
        return POOL_CANCELLED;
    return has_failed(subject) ? POOL_FAILED : POOL_SUCCEEDED;
}

/* For a thread that the pool has told that the future is done. */
void see_done(job *subject) {
    close_job(subject);
    const pool_future *future = subject->future;
    pool_state outcome = peek_state(future);
    bool series_failed = subject->period && has_failed(subject) && !SERIES_OUTLIVE_FAILURE;
    REQUIRE(outcome == expected_outcome(subject) || (series_failed && outcome == POOL_FAILED),
        "job %d ran %u times and ends in state %d", subject->id, subject->runs, outcome);
    sim_read(&subject->output, 1);
    if (outcome != POOL_CANCELLED) {
        sim_read(&future->result.work, sizeof future->result.work);
        REQUIRE(future->result.work == (has_failed(subject) ? -1 : subject->id) &&
                future->error == (has_failed(subject) ? EDOM : 0),
            "job %d has the wrong result or error", subject->id);
    }
    subject->outcome = outcome;
    if (subject->group)
        see_member_done(subject);
    if (!subject->seen_done_at)
        subject->seen_done_at = ++ledger.events;
}

static void check_end(const job *subject) {
    unsigned runs = subject->period ? 0 : subject->runs;
    unsigned ends = runs + subject->drops + subject->hand_backs;
    if (subject->status == REFUSED)
        REQUIRE(ends + subject->runs + subject->deliveries == 0, "refused job %d was taken",
            subject->id);
    else if (subject->is_post)
        REQUIRE(ends == runs, "post %d was dropped or handed back", subject->id);
    else
        REQUIRE(ends == 1, "job %d has %u ends", subject->id, ends);
}

/* After pool_destroy. Frees the futures that are left. */
void check_every_end(void) {
    EACH_JOB(each) {
        check_end(each);
        if (each->future) {
            see_done(each);
            sim_free(each->future);
        }
    }
}
