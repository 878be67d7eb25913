/* get, cancel and stop requests. */
#include "support/suite.h"

TEST(get_waits_for_the_result_and_always_gives_the_same, ANY_POOL) {
    struct job *job = hold_workers(1);
    assert_int_equal(state_of(job), POOL_RUNNING);
    struct call *waiter = blocked_in(outcome, job);
    release(job);
    assert_ok(finish(waiter));
    REPEAT (2) {
        assert_ok(outcome(job));
        assert_int_equal(state_of(job), POOL_SUCCEEDED);
        assert_int_equal(job->future.result.work, job->value);
        assert_int_equal(job->future.error, 0);
        assert_ptr_equal(job_of(&job->future.task), job);
    }
}

static int fail_with_errno(struct job *job) {
    errno = ENOSPC;
    return -job->value;
}

static int clobber_errno(struct job *job) {
    (void)job;
    errno = EBADF;
    return 0;
}

TEST(a_failed_task_gives_its_result_and_its_errno, ANY_POOL) {
    set_probe(FAILURE, clobber_errno);
    set_probe(AFTER, clobber_errno);
    struct job *job = enqueue(job_doing(fail_with_errno, NULL));
    assert_int_equal(outcome(job), EIO);
    assert_int_equal(state_of(job), POOL_FAILED);
    assert_int_equal(job->future.result.work, -job->value);
    assert_int_equal(job->future.error, ENOSPC);
}

TEST(a_zeroed_future_reads_as_cancelled, ANY_POOL) {
    pool_future future;
    memset(&future, 0, sizeof future);
    assert_int_equal(pool_get_state(&future), POOL_CANCELLED);
    assert_int_equal(pool_get(&future, POOL_FOREVER), ECANCELED);
    assert_int_equal(pool_cancel(&future, true), EALREADY);
}

TEST(a_refusal_leaves_a_used_future_cancelled, ANY_POOL) {
    struct job *job = new_job();
    assert_ok(outcome(enqueue(job)));
    pool_shutdown(pool);
    assert_int_equal(submit(job), ESHUTDOWN);
    assert_int_equal(outcome(job), ECANCELED);
}

static int get_within_an_hour(struct job *job) {
    return pool_get(&job->future, HOUR);
}

static int get_within_the_longest_time_out(struct job *job) {
    return pool_get(&job->future, POOL_FOREVER - 1);
}

static int cancel_waiting(struct job *job) {
    return pool_cancel(&job->future, false);
}

static int let_go(struct job *job) {
    release(job);
    return 0;
}

static void assert_waiters_get(int status, struct job *job, job_action *end) {
    struct call *waiters[] = {blocked_in(outcome, job), blocked_in(get_within_an_hour, job),
        blocked_in(get_within_the_longest_time_out, job)};
    assert_int_equal(pool_get(&job->future, BRIEFLY), ETIMEDOUT);
    assert_ok(end(job));
    REPEAT (3)
        assert_int_equal(finish(waiters[round]), status);
}

TEST(success_and_failure_release_every_waiter, ANY_POOL) {
    assert_waiters_get(0, hold_workers(1), let_go);
    struct job *failing = failing_job();
    failing->held = true;
    assert_waiters_get(EIO, start(failing), let_go);
}

TEST(cancellation_releases_every_waiter, QUEUES(1)) {
    occupy();
    assert_waiters_get(ECANCELED, fill(1), cancel_waiting);
}

TEST(a_timed_get_expires_no_earlier_than_asked_and_leaves_the_task_alone, ANY_POOL) {
    struct job *job = hold_workers(1);
    assert_times_out(pool_get(&job->future, timeout), ETIMEDOUT);
    release(job);
    assert_ok(outcome(job));
    assert_ok(pool_get(&job->future, INT64_MIN));
    assert_false(job->stopped);
}

TEST(cancel_before_the_start_drops_the_task, QUEUES(2)) {
    occupy();
    struct job *waiting = fill(2);
    REPEAT (2) {
        assert_ok(pool_cancel(&waiting[round].future, round == 1));
        assert_dropped(&waiting[round]);
        assert_int_equal(pool_cancel(&waiting[round].future, true), EALREADY);
        assert_int_equal(STAT(queued), 1 - round);
    }
}

TEST(cancel_leaves_the_other_waiting_tasks_in_order, QUEUES(3), KEEPS_ORDER) {
    struct job *running = occupy();
    struct job *kept = new_jobs(2);
    enqueue(&kept[0]);
    struct job *cancelled = fill(1);
    enqueue(&kept[1]);
    assert_ok(cancel_waiting(cancelled));
    release(running);
    assert_ran_in_order(kept, 2);
}

TEST(the_places_of_cancelled_tasks_are_free_once_a_worker_has_passed, SATURABLE, QUEUES(1)) {
    occupy();
    FOR_EACH (job, fill(CAPACITY), CAPACITY)
        assert_ok(cancel_waiting(job));
    release_all();
    assert_ok(outcome(enqueue(new_job())));
    assert_ok(await_idle(NULL));
    struct job *job = held_job();
    REPEAT (CAPACITY)
        assert_ok(record(job, pool_try_execute(pool, task_of(job), POOL_FOREVER)));
}

TEST(cancel_without_interrupt_leaves_a_running_task_its_real_outcome, ANY_POOL) {
    struct job *job = hold_workers(1);
    assert_int_equal(pool_cancel(&job->future, false), EBUSY);
    assert_int_equal(state_of(job), POOL_RUNNING);
    release(job);
    assert_ok(outcome(job));
    assert_false(job->stopped);
}

TEST(cancel_with_interrupt_asks_that_task_to_stop_and_no_other, ANY_POOL) {
    struct job *others = hold_workers(ABREAST - 1);
    struct job *job = start(stoppable_job());
    await_asleep(job->thread);
    assert_int_equal(pool_cancel(&job->future, true), EBUSY);
    assert_int_equal(outcome(job), EIO);
    assert_true(job->stopped);
    release_all();
    FOR_EACH (other, others, ABREAST - 1) {
        assert_ok(outcome(other));
        assert_false(other->stopped);
    }
}

TEST(an_interrupted_task_is_not_done_until_it_returns, ANY_POOL) {
    struct job *job = stoppable_job();
    job->held = true;
    start(job);
    REPEAT (2)
        assert_int_equal(pool_cancel(&job->future, true), EBUSY);
    assert_int_equal(pool_get(&job->future, BRIEFLY), ETIMEDOUT);
    release(job);
    assert_int_equal(outcome(job), EIO);
}

TEST(cancel_on_a_done_future_changes_nothing, ANY_POOL) {
    struct job *succeeded = enqueue(new_job());
    struct job *failed = enqueue(failing_job());
    assert_ok(await_idle(NULL));
    assert_int_equal(pool_cancel(&succeeded->future, true), EALREADY);
    assert_int_equal(pool_cancel(&failed->future, true), EALREADY);
    assert_ok(outcome(succeeded));
    assert_int_equal(outcome(failed), EIO);
}

TEST(when_cancel_races_the_task_exactly_one_wins, ANY_POOL) {
    struct job *job = new_job();
    REPEAT (300) {
        int runs = job->runs;
        enqueue(job);
        jitter(round, 20000);
        bool cancelled = pool_cancel(&job->future, round % 2) == 0;
        assert_int_equal(outcome(job), cancelled ? ECANCELED : 0);
        assert_int_equal(job->runs, runs + !cancelled);
    }
}

TEST(a_stop_request_never_reaches_a_later_task, ANY_POOL) {
    struct job *target = new_job();
    struct job *bystander = new_job();
    REPEAT (100) {
        enqueue(target);
        AWAIT(state_of(target) != POOL_PENDING);
        pool_cancel(&target->future, true);
        assert_ok(outcome(enqueue(bystander)));
        assert_false(bystander->stopped);
        outcome(target);
    }
}

TEST(a_future_used_again_forgets_its_stop_request, ANY_POOL) {
    struct job *job = hold_workers(1);
    assert_int_equal(pool_cancel(&job->future, true), EBUSY);
    release(job);
    assert_ok(outcome(job));
    assert_true(job->stopped);
    assert_ok(outcome(enqueue(job)));
    assert_false(job->stopped);
}

static int sleep_briefly(struct job *job) {
    assert_times_out(pool_sleep(timeout), 0);
    return job->value;
}

TEST(sleep_lasts_its_time_when_no_stop_is_requested, REAL_CLOCK) {
    struct job *job = job_doing(sleep_briefly, NULL);
    assert_int_equal(result_of(job), job->value);
    sleep_briefly(job);
}
