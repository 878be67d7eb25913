/* resize and set_keep_alive. */
#include "support/suite.h"

#define CAN_GROW (RESIZABLE && CORE + 3 <= THREAD_LIMIT)

enum { WIDER = CORE + 2 };

static int resize(int core_size, int max_size) {
    return pool_resize(pool, (unsigned)core_size, (unsigned)max_size);
}

static struct job *hold_a_wider_pool(int64_t keep_alive) {
    assert_ok(pool_set_keep_alive(pool, keep_alive));
    assert_ok(resize(WIDER, WIDER));
    return hold_workers(WIDER);
}

TEST(resize_sets_both_sizes_at_once, RESIZABLE) {
    assert_ok(resize(5, 5));
    assert_int_equal(STAT(core_size), 5);
    assert_int_equal(STAT(max_size), 5);
    assert_ok(resize(0, 1));
    assert_int_equal(STAT(core_size), 0);
    assert_int_equal(STAT(max_size), 1);
    assert_ok(outcome(enqueue(new_job())));
}

TEST(a_refused_resize_changes_nothing, RESIZABLE) {
    assert_int_equal(resize(0, 0), EINVAL);
    assert_int_equal(resize(3, 2), EINVAL);
    assert_int_equal(resize(1, 1 << 29), EINVAL);
    pool_shutdown(pool);
    assert_int_equal(resize(7, 7), ESHUTDOWN);
    assert_int_equal(STAT(core_size), CORE);
    assert_int_equal(STAT(max_size), MAX);
}

TEST(the_keep_alive_is_never_negative_nor_zero_with_core_timeout, RESIZABLE) {
    assert_int_equal(pool_set_keep_alive(pool, -1), EINVAL);
    assert_int_equal(pool_set_keep_alive(pool, 0), CORE_TIMEOUT ? EINVAL : 0);
    assert_ok(pool_set_keep_alive(pool, POOL_FOREVER));
}

TEST(raising_core_starts_a_worker_for_each_waiting_task, CAN_GROW, QUEUES(2)) {
    occupy();
    struct job *job = held_job();
    REPEAT (2)
        assert_ok(execute(job));
    assert_ok(resize(FRONT + 3, FRONT + 3));
    AWAIT(job->starts == 2);
    assert_true(PRESTART || STAT(workers) == FRONT + 2);
}

TEST(raising_core_with_nothing_waiting_starts_no_worker, CAN_GROW, !PRESTART) {
    assert_ok(resize(WIDER, WIDER));
    assert_int_equal(STAT(workers), 0);
}

TEST(lowering_core_lets_the_surplus_go_after_a_full_keep_alive, CAN_GROW) {
    const int64_t keep_alive = 5 * MILLISECOND;
    struct job *running = hold_a_wider_pool(keep_alive);
    assert_ok(resize(1, WIDER));
    int64_t released = clock_time();
    release_all();
    elapse(keep_alive);
    AWAIT(STAT(workers) < WIDER);
    assert_true(DELAY_QUEUE || clock_time() - released >= keep_alive);
    AWAIT(threads_running() == !CORE_TIMEOUT);
    FOR_EACH (job, running, WIDER)
        assert_false(job->stopped);
}

TEST(lowering_core_reaches_workers_that_are_idle_already, CAN_GROW) {
    hold_a_wider_pool(BRIEFLY);
    release_all();
    await_workers_asleep();
    assert_ok(resize(0, WIDER));
    elapse(BRIEFLY);
    AWAIT(threads_running() == 0);
}

TEST(lowering_max_retires_idle_workers_at_once, CAN_GROW) {
    hold_a_wider_pool(HOUR);
    release_all();
    await_workers_asleep();
    assert_ok(resize(1, 1));
    AWAIT(threads_running() == 1);
    assert_ok(outcome(enqueue(new_job())));
    assert_int_equal(STAT(workers), 1);
}

TEST(lowering_max_retires_busy_workers_when_their_tasks_end, CAN_GROW, !HANDOFF_QUEUE) {
    struct job *running = hold_a_wider_pool(HOUR);
    struct job *waiting = fill(1);
    assert_ok(resize(1, 1));
    assert_int_equal(STAT(workers), WIDER);
    FOR_EACH (job, running, WIDER - 1)
        release(job);
    AWAIT(threads_running() == 1);
    assert_int_equal(state_of(waiting), POOL_PENDING);
    release_all();
    assert_ok(outcome(waiting));
}

TEST(raising_max_starts_nothing_until_the_queue_next_refuses, CAN_GROW, SATURABLE, PLAIN_POOL,
    !THREADS_FIRST) {
    saturate();
    assert_ok(resize(CORE, MAX + 1));
    assert_int_equal(STAT(workers), MAX);
    hold_workers(1);
    assert_int_equal(STAT(workers), MAX + 1);
    assert_int_equal(STAT(saturated), 0);
}

TEST(shortening_the_keep_alive_reaches_workers_that_are_idle_already, CAN_GROW, PLAIN_POOL) {
    hold_a_wider_pool(HOUR);
    assert_ok(resize(0, WIDER));
    release_all();
    await_workers_asleep();
    assert_int_equal(STAT(workers), WIDER);
    assert_ok(pool_set_keep_alive(pool, MILLISECOND));
    elapse(MILLISECOND);
    AWAIT(threads_running() == 0);
}

TEST(an_idle_worker_that_is_roused_by_new_limits_still_counts_as_free, CAN_GROW,
    GROWS_BEFORE_QUEUEING) {
    assert_ok(resize(0, 1));
    AWAIT(STAT(workers) <= 1);
    struct job *job = new_job();
    REPEAT (100) {
        assert_ok(pool_set_keep_alive(pool, HOUR - round));
        assert_ok(submit(job));
        assert_ok(outcome(job));
    }
    assert_ok(resize(0, 2));
    REPEAT (100) {
        assert_ok(pool_set_keep_alive(pool, SECOND * 60 - round));
        assert_ok(outcome(enqueue(job)));
    }
    assert_int_equal(STAT(saturated), 0);
    assert_int_equal(STAT(peak_workers), PRESTART ? GREATER(CORE, 1) : 1);
}

static int resize_to_and_fro(struct job *job) {
    for (int round = 0; job->runs < job->value; round++) {
        assert_ok(resize(round % 3, 2 + round % 2));
        let_time_pass(MILLISECOND / 20);
    }
    return 0;
}

static int check_index_is_in_range(struct job *job) {
    (void)job;
    assert_true(pool_worker_index() < GREATER(MAX, 3));
    return 0;
}

TEST(no_task_is_stranded_and_no_index_is_too_large_while_sizes_change, RESIZABLE) {
    struct job *job = job_doing(check_index_is_in_range, NULL);
    job->value = 300;
    assert_ok(pool_set_keep_alive(pool, 1));
    struct call *resizer = in_background(resize_to_and_fro, job);
    REPEAT (job->value) {
        assert_ok(record(job, pool_try_execute(pool, task_of(job), POOL_FOREVER)));
        if (round % 4 == 0)
            assert_ok(await_idle(NULL));
    }
    finish(resizer);
}
