/* When workers start and retire. */
#include "support/suite.h"

TEST(a_new_pool_has_no_threads, STARTS_LAZILY) {
    assert_int_equal(threads_running(), 0);
    assert_int_equal(STAT(workers), 0);
}

TEST(a_prestarted_pool_is_created_with_its_core_workers, !STARTS_LAZILY) {
    assert_int_equal(STAT(peak_workers), CORE);
    assert_true(FLOOR < CORE || threads_running() == CORE);
}

TEST(prestart_fills_the_pool_to_core_and_no_further, FLOOR == CORE || WORKERS_STAY) {
    REPEAT (2) {
        assert_ok(pool_prestart(pool));
        assert_int_equal(STAT(workers), CORE);
        assert_int_equal(threads_running(), CORE);
    }
    assert_ok(outcome(enqueue(new_job())));
}

TEST(workers_that_were_just_prestarted_count_as_free, GROWS_BEFORE_QUEUEING, CORE > 0,
    WORKERS_STAY) {
    REPEAT (10) {
        assert_ok(pool_prestart(pool));
        hold_workers(CORE);
        assert_int_equal(STAT(workers), CORE);
        assert_int_equal(STAT(saturated), 0);
        reopen_pool();
    }
}

static int wait_until_the_others_retire(struct job *job) {
    (void)job;
    AWAIT(STAT(workers) == 1);
    return 0;
}

TEST(prestart_returns_though_workers_retire_as_fast_as_they_start, HAS_ON_THREAD_START, CORE > 1,
    FLOOR == 0, KEEP_ALIVE_IS_SHORT) {
    AWAIT(threads_running() == 0);
    long started = threads_started();
    set_probe(THREAD_START, wait_until_the_others_retire);
    assert_ok(pool_prestart(pool));
    assert_int_equal(threads_started() - started, CORE);
}

TEST(prestart_after_shutdown_starts_nothing, ANY_POOL) {
    long started = threads_started();
    pool_shutdown(pool);
    assert_int_equal(pool_prestart(pool), ESHUTDOWN);
    assert_int_equal(threads_started(), started);
}

TEST(surplus_workers_retire_after_the_keep_alive_and_not_before, SHRINKS, KEEP_ALIVE_IS_SHORT,
    REAL_CLOCK) {
    grow_to_peak();
    /* Time spent in a task is not idle time. */
    let_time_pass(KEEP_ALIVE);
    int64_t released = now();
    release_all();
    AWAIT(STAT(workers) < PEAK);
    assert_true(now() - released >= KEEP_ALIVE);
    AWAIT(threads_running() == FLOOR);
}

TEST(time_outs_that_coincide_never_take_the_pool_below_core, SHRINKS, KEEP_ALIVE_CAN_PASS,
    FLOOR > 0) {
    grow_to_peak();
    release_all();
    elapse(KEEP_ALIVE);
    AWAIT(STAT(workers) <= FLOOR);
    pass_time(KEEP_ALIVE + BRIEFLY);
    assert_int_equal(STAT(workers), FLOOR);
}

TEST(workers_stay_while_the_keep_alive_runs, SHRINKS, WORKERS_STAY) {
    grow_to_peak();
    release_all();
    assert_ok(await_idle(NULL));
    await_workers_asleep();
    assert_int_equal(STAT(workers), PEAK);
}

TEST(an_idle_pool_shrinks_to_nothing_and_grows_again, FLOOR == 0, KEEP_ALIVE_CAN_PASS) {
    REPEAT (2) {
        hold_workers(ABREAST);
        release_all();
        elapse(KEEP_ALIVE);
        AWAIT(threads_running() == 0);
        assert_int_equal(STAT(workers), 0);
        assert_true(STAT(peak_workers) >= ABREAST);
    }
}

TEST(a_task_handed_in_as_the_last_worker_retires_still_runs, FLOOR == 0, KEEP_ALIVE <= MILLISECOND,
    REAL_CLOCK) {
    struct job *job = new_job();
    REPEAT (150) {
        assert_ok(outcome(enqueue(job)));
        let_time_pass(KEEP_ALIVE);
        jitter(round, MILLISECOND / 8);
    }
}

TEST(a_worker_that_is_just_retiring_does_not_make_the_pool_saturated, HANDOFF_QUEUE, SHRINKS,
    KEEP_ALIVE <= MILLISECOND, REAL_CLOCK) {
    hold_workers(MAX - 1);
    struct job *job = new_job();
    REPEAT (150) {
        assert_ok(submit(job));
        assert_ok(outcome(job));
        let_time_pass(KEEP_ALIVE);
        jitter(round, MILLISECOND / 8);
    }
    assert_int_equal(STAT(saturated), 0);
}

TEST(workers_from_a_burst_retire_under_a_trickle, SHRINKS, KEEP_ALIVE_CAN_PASS,
    PEAK > GREATER(FLOOR, 1), !CORE_TIMEOUT) {
    grow_to_peak();
    release_all();
    struct job *job = new_job();
    while (STAT(workers) > GREATER(FLOOR, 1)) {
        assert_ok(outcome(enqueue(job)));
        pass_time(KEEP_ALIVE / (4 * (int64_t)PEAK));
    }
}

TEST(the_most_recently_idle_worker_is_woken_first, RUNS_AT_ONCE(2), QUEUES(0), WORKERS_STAY) {
    struct job *running = occupy();
    REPEAT (ABREAST) {
        release(&running[round]);
        assert_ok(outcome(&running[round]));
        await_workers_asleep();
    }
    REPEAT (3) {
        struct job *job = new_job();
        assert_ok(outcome(enqueue(job)));
        assert_int_equal(job->thread, running[ABREAST - 1].thread);
        await_workers_asleep();
    }
}

TEST(an_idle_pool_makes_no_wake_ups, WORKERS_STAY || KEEP_ALIVE_IS_SHORT) {
    hold_workers(ABREAST);
    release_all();
    assert_ok(await_idle(NULL));
    AWAIT(WORKERS_STAY || threads_running() <= FLOOR);
    /* A pool that polls is never this quiet, and meets the watchdog. */
    AWAIT(workers_sleep_through(25 * MILLISECOND));
}

TEST(a_failing_task_does_not_cost_a_worker, WORKERS_STAY, QUEUES(0)) {
    occupy();
    release_all();
    assert_ok(await_idle(NULL));
    long started = threads_started();
    struct job *job = failing_job();
    REPEAT (5) {
        assert_ok(execute(job));
        assert_ok(await_idle(NULL));
    }
    assert_ok(outcome(enqueue(new_job())));
    assert_int_equal(threads_started(), started);
    assert_int_equal(STAT(workers), FRONT);
}

TEST(busy_workers_have_the_lowest_indexes_each_its_own, QUEUES(0), PEAK == FRONT || SATURABLE) {
    struct job *running = occupy();
    bool seen[LESSER(FRONT, THREAD_LIMIT)] = {false};
    FOR_EACH (job, running, FRONT) {
        assert_true(job->worker >= 0 && job->worker < (WORKERS_STAY || !PRESTART ? FRONT : MAX));
        if (job->worker < FRONT) {
            assert_false(seen[job->worker]);
            seen[job->worker] = true;
        }
    }
}

TEST(a_retired_workers_index_is_used_again, FLOOR == 0, KEEP_ALIVE_CAN_PASS, PLAIN_POOL) {
    hold_workers(ABREAST);
    release_all();
    elapse(KEEP_ALIVE);
    AWAIT(threads_running() == 0);
    assert_int_equal(hold_workers(1)->worker, 0);
}
