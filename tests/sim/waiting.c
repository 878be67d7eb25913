/* The moves that wait, or act on a future. A future is freed as early as the interface allows. */
#include "ledger.h"

int64_t any_timeout(void) {
    static const int64_t timeouts[] = {0, BEAT, 2 * BEAT, POOL_FOREVER, POOL_FOREVER};
    if (MANUAL_CLOCK) /* no one else would advance it */
        return finite_timeout();
    return timeouts[sim_choose(COUNT(timeouts))];
}

int64_t finite_timeout(void) {
    return BEAT * sim_choose(4);
}

void check_timed_out(int error, int64_t start, int64_t timeout) {
    REQUIRE(error == ETIMEDOUT, "a wait gives %d", error);
    REQUIRE(sim_now() - start >= timeout, "a wait times out early");
}

void pause_a_beat(void) {
    sim_block(NULL, sim_now() + BEAT);
}

/* Any thread's, or NULL. */
static job *choose_job_with_future(void) {
    job *chosen = NULL;
    unsigned candidates = 0;
    EACH_JOB(each) {
        if (each->future && each->status == ACCEPTED && !each->is_fork && sim_one_in(++candidates))
            chosen = each;
    }
    return chosen;
}

void borrow_future(job *subject) {
    subject->users++;
    sim_acquire(subject);
}

void return_future(job *subject) {
    sim_release(subject);
    if (--subject->users > 0 || !subject->seen_done_at ||
        (subject->is_post && subject->deliveries == 0))
        return;
    sim_acquire(subject);
    sim_free(subject->future);
    subject->future = NULL;
}

/* For a thread that knows by other means that the future, if there is one, is done. */
void release_future(job *subject) {
    if (!subject->future)
        return;
    subject->users++;
    see_done(subject);
    return_future(subject);
}

void get_job(job *subject, int64_t timeout) {
    static const int errors[] = {
        [POOL_CANCELLED] = ECANCELED, [POOL_SUCCEEDED] = 0, [POOL_FAILED] = EIO};
    borrow_future(subject);
    int64_t start = sim_now();
    call outer = begin_call((call){.kind = IN_GET, .job = subject, .count = 1});
    int error = pool_get(subject->future, timeout);
    end_call(outer);
    sim_note("get of job %d gives %d", subject->id, error);
    if (error == ETIMEDOUT) {
        check_timed_out(error, start, timeout);
    } else {
        see_done(subject);
        REQUIRE(error == errors[subject->outcome] ||
                (error == EDEADLK && subject->outcome == POOL_CANCELLED &&
                    may_give_up(subject->lane)),
            "pool_get gives %d", error);
    }
    return_future(subject);
}

void get(void) {
    job *subject = choose_job_with_future();
    if (subject)
        get_job(subject, any_timeout());
}

void cancel_job(job *subject) {
    borrow_future(subject);
    bool interrupt = sim_one_in(2);
    subject->may_be_cancelled = true;
    int error = pool_cancel(subject->future, interrupt);
    sim_note("cancel of job %d gives %d", subject->id, error);
    if (error == EBUSY) {
        subject->is_interrupted |= interrupt;
    } else {
        see_done(subject);
        REQUIRE(error == EALREADY || (error == 0 && subject->outcome == POOL_CANCELLED),
            "pool_cancel gives %d", error);
    }
    return_future(subject);
}

void cancel(void) {
    job *subject = choose_job_with_future();
    if (subject)
        cancel_job(subject);
}

job *receive(pool_future *future, bool is_from_lane) {
    job *subject = future->task.args.work.subject;
    REQUIRE(subject->is_post && subject->is_lane_post == is_from_lane && subject->deliveries++ == 0,
        "job %d is delivered in error", subject->id);
    release_future(subject);
    return subject;
}

void take(void) {
    if (!COMPLETIONS) {
        get();
        return;
    }
    if (!ledger.descriptor && sim_one_in(2)) {
        ledger.descriptor = pool_completion_fd(ledger.pool);
        return;
    }
    int64_t timeout = ledger.shutdown ? any_timeout() : finite_timeout();
    int64_t start = sim_now();
    pool_future *done = NULL;
    call outer = begin_call((call){.kind = IN_TAKE});
    int error = pool_take(ledger.pool, &done, timeout);
    end_call(outer);
    if (error == 0)
        receive(done, false);
    else if (error == ESHUTDOWN)
        close_all_jobs();
    else
        check_timed_out(error, start, timeout);
}

void await_idle(void) {
    int64_t timeout = any_timeout();
    int64_t start = sim_now();
    unsigned began_at = ++ledger.events;
    call outer = begin_call((call){.kind = IN_AWAIT_IDLE});
    int error = pool_await_idle(ledger.pool, timeout);
    end_call(outer);
    sim_note("await_idle gives %d", error);
    if (error) {
        check_timed_out(error, start, timeout);
        return;
    }
    close_loops_begun_before(began_at);
    /* Earlier jobs are over, and so are their children. */
    bool is_covered[MAX_JOBS] = {false};
    EACH_JOB(each) {
        is_covered[each->id] = (each->accepted_at && each->accepted_at < began_at) ||
            (each->status == ACCEPTED && each->parent && is_covered[each->parent->id]);
        if (is_covered[each->id])
            close_job(each);
    }
}

void await_termination(void) {
    int64_t timeout = ledger.shutdown ? any_timeout() : finite_timeout();
    int64_t start = sim_now();
    call outer = begin_call((call){.kind = IN_AWAIT_TERMINATION});
    int error = pool_await_termination(ledger.pool, timeout);
    end_call(outer);
    if (error) {
        check_timed_out(error, start, timeout);
        return;
    }
    REQUIRE(ledger.shutdown && ledger.terminations == HAS_ON_TERMINATED, "terminated too soon");
    close_all_jobs();
}
