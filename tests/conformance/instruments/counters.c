/* get_stats. Closing the pool after each test checks that the counters add up. */
#include "support/suite.h"

TEST(counters_start_at_zero_and_sizes_are_the_specs, ANY_POOL) {
    pool_stats stats = pool_get_stats(pool);
    assert_int_equal(stats.core_size, CORE);
    assert_int_equal(stats.max_size, MAX);
    assert_int_equal(stats.active | stats.queued | stats.accepted | stats.completed, 0);
    assert_int_equal(stats.failed | stats.dropped | stats.rejected | stats.saturated, 0);
}

TEST(at_rest_accepted_is_completed_plus_dropped_plus_queued_plus_active, QUEUES(2)) {
    enqueue(new_job());
    enqueue(failing_job());
    assert_ok(await_idle(NULL));
    occupy();
    assert_ok(pool_cancel(&fill(2)->future, false));
    pool_stats stats = pool_get_stats(pool);
    assert_int_equal(stats.accepted, 4 + FRONT);
    assert_int_equal(stats.completed, 2);
    assert_int_equal(stats.failed, 1);
    assert_int_equal(stats.dropped, 1);
    assert_int_equal(stats.queued, 1);
    assert_int_equal(stats.active, FRONT);
}

static int count_active(struct job *job) {
    (void)job;
    return STAT(active);
}

TEST(active_includes_the_task_that_asks, ANY_POOL) {
    assert_int_equal(result_of(job_doing(count_active, NULL)), 1);
    AWAIT(STAT(active) == 0);
}

TEST(peak_workers_survives_termination, QUEUES(0)) {
    occupy();
    assert_int_equal(threads_running(), FRONT);
    release_all();
    terminate();
    assert_int_equal(STAT(workers), 0);
    assert_int_equal(STAT(peak_workers), FRONT);
}

TEST(counters_stay_sane_while_tasks_flow, ANY_POOL) {
    enum { FLOW = 500 };
    struct job *job = new_job();
    int completed = 0;
    REPEAT (FLOW) {
        assert_ok(record(job, pool_try_execute(pool, task_of(job), POOL_FOREVER)));
        pool_stats stats = pool_get_stats(pool);
        assert_true((int)stats.completed >= completed && stats.completed <= FLOW);
        assert_true(stats.workers <= PEAK && stats.queued <= FLOW && stats.active <= FLOW);
        completed = (int)stats.completed;
    }
    assert_ok(await_idle(NULL));
    assert_int_equal(STAT(completed), FLOW);
}

static int fail_many_times(struct job *job) {
    REPEAT (500)
        assert_ok(record(job, pool_try_execute(pool, task_of(job), POOL_FOREVER)));
    return await_idle(NULL);
}

TEST(no_snapshot_shows_more_failed_tasks_than_completed_ones, ANY_POOL) {
    struct call *producer = in_background(fail_many_times, failing_job());
    while (!producer->returned) {
        pool_stats stats = pool_get_stats(pool);
        assert_true(stats.failed <= stats.completed && stats.completed <= stats.accepted);
    }
    assert_ok(finish(producer));
    assert_int_equal(STAT(failed), 500);
}
