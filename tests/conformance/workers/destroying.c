/* destroy, and how long the pool and its futures stay in use. A sanitizer sees a late touch. */
#include "support/suite.h"

TEST(destroy_accepts_null, ANY_POOL) {
    assert_ok(pool_destroy(NULL));
}

TEST(destroy_runs_what_was_accepted_and_leaves_futures_readable, QUEUES(0)) {
    struct job *first = occupy();
    fill(BACKLOG);
    struct call *destroyer = blocked_in(destroy, NULL);
    release_all();
    assert_ok(finish(destroyer));
    pool_is_gone();
    FOR_EACH (job, first, FRONT + BACKLOG) {
        assert_ok(pool_get(&job->future, 0));
        assert_int_equal(pool_cancel(&job->future, true), EALREADY);
        assert_int_equal(job->future.result.work, job->value);
    }
}

TEST(destroy_waits_for_calls_that_are_blocked_in_the_pool, ANY_POOL) {
    struct job *job = hold_workers(1);
    struct call *waiters[] = {
        blocked_in(await_termination, job), blocked_in(await_idle, job), blocked_in(outcome, job)};
    release(job);
    assert_ok(destroy(NULL));
    REPEAT (3)
        assert_ok(finish(waiters[round]));
    pool_is_gone();
}

static int try_without_end(struct job *job) {
    return record(job, pool_try_execute(pool, task_of(job), POOL_FOREVER));
}

TEST(destroy_turns_away_a_blocked_producer_and_waits_for_it, SATURABLE) {
    saturate();
    struct call *producer = blocked_in(BLOCK_POLICY ? execute : try_without_end, new_job());
    struct call *destroyer = in_background(destroy, NULL);
    AWAIT(producer->returned);
    release_all();
    assert_ok(finish(destroyer));
    assert_int_equal(finish(producer), ESHUTDOWN);
    pool_is_gone();
}

TEST(destroy_waits_for_a_caller_run_task, SATURABLE, CALLER_RUNS_POLICY) {
    struct crowd crowd = saturate();
    struct job *job = held_job();
    struct call *caller = in_background(execute, job);
    AWAIT(job->starts == 1);
    FOR_EACH (other, crowd.running, PEAK + CAPACITY)
        release(other);
    struct call *destroyer = blocked_in(destroy, NULL);
    release(job);
    assert_ok(finish(destroyer));
    assert_ok(finish(caller));
    pool_is_gone();
}

TEST(a_pool_may_be_destroyed_as_soon_as_a_task_shows_that_it_was_handed_in, ANY_POOL) {
    REPEAT (20) {
        if (round % 2)
            assert_ok(pool_prestart(pool));
        struct job *job = new_job();
        struct call *producer = in_background(round % 4 < 2 ? execute : submit, job);
        AWAIT(PEEK(job->starts) == 1);
        assert_ok(destroy(NULL));
        assert_ok(finish(producer));
        pool_is_gone();
        reopen_pool();
    }
}

TEST(get_may_race_with_destroy, ANY_POOL) {
    REPEAT (10) {
        struct job *job = hold_workers(1);
        struct call *waiter = in_background(outcome, job);
        release(job);
        assert_ok(destroy(NULL));
        assert_ok(finish(waiter));
        pool_is_gone();
        reopen_pool();
    }
}

static pool_future *enqueue_on_heap(struct job *job) {
    pool_future *future = malloc(sizeof *future);
    if (!future)
        abort();
    memset(future, 0xA5, sizeof *future);
    assert_ok(record(job, pool_try_submit(pool, future, task_of(job), POOL_FOREVER)));
    return future;
}

static void scrap(pool_future *future) {
    memset(future, 0x5A, sizeof *future);
    free(future);
}

TEST(a_future_needs_no_set_up_and_may_be_freed_the_moment_it_is_done, ANY_POOL) {
    struct job *job = new_job();
    REPEAT (300) {
        pool_future *future = enqueue_on_heap(job);
        if (round % 3 == 0)
            AWAIT(pool_get_state(future) == POOL_SUCCEEDED);
        else if (round % 3 == 1)
            AWAIT(pool_get(future, 1000) == 0);
        else
            assert_ok(pool_get(future, POOL_FOREVER));
        assert_int_equal(future->result.work, job->value);
        scrap(future);
    }
}

TEST(a_cancelled_future_may_be_freed_while_its_place_is_still_queued, QUEUES(1)) {
    occupy();
    struct job *job = new_job();
    REPEAT (BACKLOG) {
        pool_future *future = enqueue_on_heap(job);
        assert_ok(pool_cancel(future, false));
        scrap(future);
    }
    release_all();
    terminate();
    assert_int_equal(job->drops, BACKLOG);
}

TEST(a_cancelled_future_may_be_used_again_at_once, QUEUES(3), KEEPS_ORDER) {
    struct job *running = occupy();
    struct job *jobs = new_jobs(2);
    assert_ok(pool_cancel(&enqueue(&jobs[1])->future, false));
    FOR_EACH (job, jobs, 2)
        enqueue(job);
    release(running);
    assert_ran_in_order(jobs, 2);
}
