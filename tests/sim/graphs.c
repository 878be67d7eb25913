/* The moves that build a graph, and its promises. */
#include "ledger.h"

#define EACH_PREDECESSOR(each, of)                                                                 \
    for (job *const *at = (of)->after, *(each); at < (of)->after + MAX_EDGES; at++)                \
        if (((each) = *at))

/* Any thread's, or NULL. */
static job *choose_predecessor(void) {
    job *chosen = NULL;
    unsigned candidates = 0;
    EACH_JOB(each) {
        bool may_precede = !each->is_fork && !each->is_post && !each->period;
        /* It, or one before it on its lane, may wait for the new job's group or lane: a circle. */
        may_precede &= !(ledger.deeds & WAITS_INSIDE) || (each->deed != HANDS_IN && !each->lane);
        if (each->future && each->status == ACCEPTED && may_precede && sim_one_in(++candidates))
            chosen = each;
    }
    return chosen;
}

int call_submit_after(pool_executor *pool, job *subject) {
    pool_future *futures[MAX_EDGES] = {NULL};
    for (size_t i = 0; i < MAX_EDGES; i++)
        futures[i] = subject->after[i] ? subject->after[i]->future : NULL;
    return pool_submit_after(pool, subject->future, task_for(subject), futures, MAX_EDGES);
}

/* The predecessors' futures may be freed as soon as the call has returned. */
static void offer_dependent(job *subject) {
    subject->is_dependent = true;
    EACH_PREDECESSOR(each, subject) {
        sim_note("job %d is after job %d", subject->id, each->id);
        borrow_future(each);
    }
    offer(subject, AFTER, POOL_FOREVER);
    EACH_PREDECESSOR(each, subject) {
        return_future(each);
    }
}

void submit_after(void) {
    if (!DEPENDENCIES || !has_room_for_jobs()) {
        submit();
        return;
    }
    job *subject = new_job(ledger.deeds);
    for (size_t i = 0; i < MAX_EDGES; i++)
        subject->after[i] = i == 0 || sim_one_in(2) ? choose_predecessor() : NULL;
    tie(subject);
    if (!sim_one_in(4))
        give_future(subject);
    offer_dependent(subject);
}

/* Inside a task, this may leave no worker for the chain. */
void get_end_of_chain(void) {
    job *last = NULL;
    for (int i = 0; DEPENDENCIES && i < 3 && has_room_for_jobs() && !ledger.is_being_destroyed;
         i++) {
        job *subject = new_job(ledger.deeds & (FAILS | NAPS));
        subject->after[0] = last && last->future ? last : NULL;
        give_future(subject);
        offer_dependent(subject);
        last = subject;
    }
    if (last && last->future)
        get_job(last, POOL_FOREVER);
}

static job *offer_after(unsigned deeds, job *one, job *other) {
    job *subject = new_job(deeds);
    subject->after[0] = one && one->future ? one : NULL;
    subject->after[1] = other && other->future ? other : NULL;
    give_future(subject);
    offer_dependent(subject);
    return subject;
}

/* A task waits for a job that comes after a plain one and a dependent that is ready. Just then,
 * this cancels the plain one. */
void cancel_a_branch(void) {
    job *root = offer_after(NAPS, NULL, NULL);
    offer_after(HANDS_IN, root, NULL);
    job *ready = offer_after(RETURNS, root, NULL);
    job *plain = offer_after(RETURNS, NULL, NULL);
    ledger.end_of_branches = offer_after(RETURNS, plain, ready);
    sim_block(&ledger.end_of_branches, sim_now() + 4 * BEAT);
    if (plain->future && plain->status == ACCEPTED && !ledger.is_being_destroyed)
        cancel_job(plain);
}

void get_end_of_branches(void) {
    job *last = ledger.end_of_branches;
    sim_wake(&ledger.end_of_branches, 1);
    if (last && last->future && last->status == ACCEPTED)
        get_job(last, POOL_FOREVER);
}

static bool has_succeeded(const job *subject) {
    return is_done(subject) && subject->runs > 0 && !has_failed(subject);
}

bool awaits_predecessors(const job *subject) {
    EACH_PREDECESSOR(each, subject) {
        if (!has_succeeded(each))
            return true;
    }
    return false;
}

bool is_doomed(const job *subject) {
    EACH_PREDECESSOR(each, subject) {
        if (is_done(each) && !has_succeeded(each))
            return true;
    }
    return false;
}

void check_predecessors(const job *subject) {
    EACH_PREDECESSOR(each, subject) {
        REQUIRE(has_succeeded(each), "job %d starts before job %d has succeeded", subject->id,
            each->id);
        close_and_read(each);
    }
}

void check_dependent_at_rest(const job *subject) {
    REQUIRE(!is_waiting(subject) || !(is_doomed(subject) || ledger.shutdown_now),
        "job %d still waits, though it can never start", subject->id);
}
