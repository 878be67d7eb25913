/* Where a task goes: to a new worker, to the queue, or to an extra worker. */
#include "support/suite.h"

TEST(an_accepted_task_runs_once_on_a_worker_and_the_call_does_not_wait, ANY_POOL) {
    struct job *job = held_job();
    assert_ok(execute(job));
    release(job);
    terminate();
    assert_int_equal(job->runs, 1);
    assert_true(job->thread != thread_id());
    assert_true(job->worker >= 0);
}

TEST(below_core_a_task_starts_a_worker_though_others_are_idle, !STEALING_QUEUE, STARTS_LAZILY,
    CORE >= 2, FLOOR == CORE || WORKERS_STAY) {
    REPEAT (CORE) {
        struct job *job = new_job();
        assert_ok(outcome(enqueue(job)));
        assert_int_equal(STAT(workers), round + 1);
        assert_true(DELAY_QUEUE || job->worker == round);
    }
}

TEST(with_its_workers_busy_the_pool_queues_and_does_not_grow, QUEUES(1)) {
    occupy();
    struct job *waiting = fill(BACKLOG);
    assert_int_equal(STAT(workers), FRONT);
    assert_int_equal(STAT(queued), BACKLOG);
    FOR_EACH (job, waiting, BACKLOG)
        assert_int_equal(state_of(job), POOL_PENDING);
}

TEST(a_full_queue_starts_an_extra_worker_whose_task_overtakes, QUEUES(1), PEAK > FRONT) {
    occupy();
    struct job *waiting = fill(CAPACITY);
    hold_workers(1);
    assert_int_equal(STAT(workers), FRONT + 1);
    assert_int_equal(STAT(queued), CAPACITY);
    assert_int_equal(waiting->starts, 0);
}

TEST(a_saturated_pool_holds_exactly_max_plus_capacity, SATURABLE) {
    saturate();
    assert_int_equal(STAT(active), PEAK);
    assert_int_equal(STAT(queued), CAPACITY);
    assert_int_equal(STAT(saturated), 0);
    assert_int_equal(pool_try_execute(pool, task_of(new_job()), 0), EAGAIN);
}

TEST(a_queue_without_capacity_never_refuses_or_grows_the_pool, !CAN_FILL, QUEUES(1)) {
    enum { MANY = 5000 };
    occupy();
    struct job *job = new_job();
    REPEAT (MANY)
        assert_ok(execute(job));
    assert_int_equal(STAT(queued), MANY);
    assert_int_equal(STAT(peak_workers), FRONT);
    assert_int_equal(STAT(saturated), 0);
}

TEST(with_core_zero_a_task_starts_one_worker, CORE == 0, !STEALING_QUEUE) {
    assert_ok(outcome(enqueue(new_job())));
    assert_int_equal(STAT(peak_workers), 1);
}

TEST(a_pool_that_grows_first_starts_a_worker_for_each_blocked_task, GROWS_BEFORE_QUEUEING,
    !STEALING_QUEUE) {
    REPEAT (LESSER(MAX, 16)) {
        hold_workers(1);
        assert_int_equal(STAT(active), round + 1);
        assert_int_equal(STAT(queued), 0);
        assert_true(PRESTART || STAT(workers) == round + 1);
    }
}

TEST(a_lone_submit_and_get_loop_neither_saturates_nor_grows_the_pool, GROWS_BEFORE_QUEUEING,
    !STEALING_QUEUE) {
    struct job *job = new_job();
    REPEAT (300) {
        assert_ok(submit(job));
        assert_ok(outcome(job));
    }
    assert_int_equal(STAT(saturated), 0);
    assert_int_equal(STAT(peak_workers), GREATER(CORE, 1));
}

TEST(a_queue_with_room_never_refuses_a_burst, CAPACITY > 0) {
    struct job *job = new_job();
    REPEAT (1 + 400 / GREATER(CAPACITY, 8)) {
        for (int i = 0; i < CAPACITY; i++)
            assert_ok(execute(job));
        assert_ok(await_idle(NULL));
    }
    assert_int_equal(STAT(saturated), 0);
}

TEST(a_burst_no_larger_than_idle_workers_plus_capacity_is_taken_whole, SATURABLE, !DELAY_QUEUE) {
    REPEAT (CAPACITY < 20 && FRONT < 20 ? 10 : 1) {
        struct job *burst = new_jobs(FRONT + CAPACITY);
        FOR_EACH (job, burst, FRONT + CAPACITY) {
            job->held = true;
            assert_ok(record(job, pool_try_execute(pool, task_of(job), 0)));
        }
        release_all();
        assert_ok(await_idle(NULL));
    }
}

enum { RACING_PRODUCERS = 4 };

static int hand_in_value_times(struct job *job) {
    REPEAT (job->value)
        assert_ok(record(job, pool_try_execute(pool, task_of(job), 0)));
    return 0;
}

TEST(racing_producers_are_not_refused_while_the_pool_has_room, SATURABLE) {
    int room = PLAIN_POOL && STARTS_LAZILY && GROWS_BEFORE_QUEUEING ? MAX + CAPACITY : SURE_ROOM;
    REPEAT (8) {
        struct call *producers[RACING_PRODUCERS];
        for (int i = 0; i < RACING_PRODUCERS; i++) {
            struct job *job = held_job();
            job->value = (room + i) / RACING_PRODUCERS;
            producers[i] = in_background(hand_in_value_times, job);
        }
        for (int i = 0; i < RACING_PRODUCERS; i++)
            finish(producers[i]);
        assert_int_equal(STAT(accepted), room);
        reopen_pool();
    }
}

TEST(the_same_task_runs_once_for_each_time_it_is_accepted, ANY_POOL) {
    struct job *job = new_job();
    pool_task task = task_of(job);
    REPEAT (50)
        assert_ok(record(job, pool_try_execute(pool, task, POOL_FOREVER)));
    terminate();
    assert_int_equal(job->runs, 50);
}

static int execute_child(struct job *job) {
    return execute(job->data);
}

TEST(a_task_may_hand_work_to_its_own_pool, QUEUES(1) || RUNS_AT_ONCE(2)) {
    struct job *child = new_job();
    assert_ok(result_of(job_doing(execute_child, child)));
    AWAIT(child->runs == 1);
}

static int double_plain_memory(struct job *job) {
    *(int *)job->data *= 2;
    return 0;
}

TEST(writes_reach_the_task_and_its_writes_reach_whoever_gets_the_result, ANY_POOL) {
    int plain;
    struct job *job = job_doing(double_plain_memory, &plain);
    REPEAT (100) {
        plain = round;
        assert_ok(outcome(enqueue(job)));
        assert_int_equal(plain, 2 * round);
    }
}

TEST(null_arguments_and_unknown_kinds_are_invalid_and_meet_no_policy, ANY_POOL) {
    struct job *job = new_job();
    pool_task unknown = task_of(job);
    unknown.kind = (pool_kind)99;
    assert_int_equal(pool_execute(NULL, task_of(job)), EINVAL);
    assert_int_equal(pool_execute(pool, unknown), EINVAL);
    assert_int_equal(pool_submit(pool, NULL, task_of(job)), EINVAL);
    assert_int_equal(pool_submit(pool, &job->future, unknown), EINVAL);
    assert_int_equal(pool_try_execute(pool, unknown, 0), EINVAL);
    assert_int_equal(pool_try_submit(pool, NULL, task_of(job), 0), EINVAL);
    assert_int_equal(pool_invoke(pool, NULL, task_of(job)), EINVAL);
    assert_int_equal(pool_execute_all(pool, NULL, 1, &(size_t){0}), EINVAL);
    assert_int_equal(pool_create(NULL, NULL), EINVAL);
    assert_int_equal(pool_get(NULL, 0), EINVAL);
    assert_int_equal(pool_cancel(NULL, true), EINVAL);
    assert_untouched(job);
    assert_int_equal(STAT(accepted) + STAT(saturated), 0);
}
