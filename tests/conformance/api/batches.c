/* execute_all, invoke, invoke_all and invoke_any. */
#include "support/suite.h"

enum { BATCH_LIMIT = 8 };

static struct {
    pool_task tasks[BATCH_LIMIT];
    pool_future futures[BATCH_LIMIT];
    size_t winner;
} batch;

static size_t make_batch(struct job *first, int count) {
    memset(&batch, 0xA5, sizeof batch);
    REPEAT (count)
        batch.tasks[round] = task_of(&first[round]);
    return (size_t)count;
}

/* The invoke calls take every task, and return with every future done. */
static int settle_batch(struct job *first, int count, int status) {
    REPEAT (count) {
        first[round].taken++;
        assert_int_equal(first[round].runs + first[round].drops, first[round].taken);
        assert_true(pool_get(&batch.futures[round], 0) != ETIMEDOUT);
    }
    return status;
}

static int invoke_all(struct job *first, int count, int64_t timeout) {
    size_t size = make_batch(first, count);
    note_wait("pool_invoke_all");
    return settle_batch(
        first, count, pool_invoke_all(pool, batch.futures, batch.tasks, size, timeout));
}

static int invoke_any(struct job *first, int count, int64_t timeout) {
    size_t size = make_batch(first, count);
    note_wait("pool_invoke_any");
    return settle_batch(first, count,
        pool_invoke_any(pool, batch.futures, batch.tasks, size, timeout, &batch.winner));
}

static struct job *stoppable_jobs(int count) {
    struct job *first = new_jobs(0);
    REPEAT (count)
        stoppable_job();
    return first;
}

enum { BATCH = LESSER(SURE_ROOM, BATCH_LIMIT) };

TEST(execute_all_hands_in_every_task, ANY_POOL) {
    struct job *first = new_jobs(BATCH);
    size_t accepted = 0;
    assert_ok(pool_execute_all(pool, batch.tasks, make_batch(first, BATCH), &accepted));
    assert_int_equal(accepted, BATCH);
    FOR_EACH (job, first, BATCH) {
        job->taken++;
        AWAIT(job->runs == 1);
    }
    assert_ok(pool_execute_all(pool, batch.tasks, 0, &accepted));
    assert_int_equal(accepted, 0);
}

TEST(execute_all_stops_at_an_invalid_task, TAKES_AT_ONCE(2)) {
    struct job *first = new_jobs(3);
    size_t accepted = make_batch(first, 3);
    batch.tasks[1].kind = (pool_kind)99;
    assert_int_equal(pool_execute_all(pool, batch.tasks, 3, &accepted), EINVAL);
    assert_int_equal(accepted, 1);
    first->taken++;
}

TEST(execute_all_applies_the_policy_to_what_does_not_fit, SATURABLE, QUEUES(1), PEAK == FRONT,
    !BLOCK_POLICY) {
    occupy();
    fill(CAPACITY - 1);
    struct job *first = new_jobs(3);
    size_t accepted = make_batch(first, 3);
    assert_int_equal(pool_execute_all(pool, batch.tasks, 3, &accepted), ABORT_POLICY ? EAGAIN : 0);
    assert_int_equal(accepted, ABORT_POLICY ? 1 : 3);
    assert_int_equal(STAT(saturated), ABORT_POLICY ? 1 : 2);
    FOR_EACH (job, first, accepted)
        job->taken++;
}

TEST(invoke_gives_the_outcome_of_one_task, ANY_POOL) {
    struct job *job = new_job();
    assert_ok(record(job, pool_invoke(pool, &job->future, task_of(job))));
    assert_int_equal(job->future.result.work, job->value);
    job = failing_job();
    job->taken++;
    assert_int_equal(pool_invoke(pool, &job->future, task_of(job)), EIO);
}

TEST(invoke_all_gives_each_outcome_in_input_order_failures_too, ANY_POOL) {
    struct job *first = new_jobs(BATCH);
    first->value = -1;
    assert_ok(invoke_all(first, BATCH, HOUR));
    REPEAT (BATCH) {
        assert_int_equal(pool_get(&batch.futures[round], 0), round == 0 ? EIO : 0);
        assert_int_equal(batch.futures[round].result.work, first[round].value);
    }
}

TEST(an_empty_batch_is_fine_for_invoke_all_and_invalid_for_invoke_any, ANY_POOL) {
    REPEAT (2) {
        assert_ok(invoke_all(NULL, 0, POOL_FOREVER));
        assert_int_equal(invoke_any(NULL, 0, POOL_FOREVER), EINVAL);
        pool_shutdown(pool);
    }
}

TEST(a_batch_with_no_array_is_invalid, ANY_POOL) {
    assert_int_equal(pool_invoke_all(pool, batch.futures, NULL, 1, HOUR), EINVAL);
    assert_int_equal(pool_invoke_any(pool, batch.futures, NULL, 1, HOUR, &batch.winner), EINVAL);
}

TEST(at_its_deadline_invoke_all_stops_the_rest_and_waits_for_them, ANY_POOL) {
    int64_t began = now();
    assert_int_equal(invoke_all(stoppable_jobs(BATCH), BATCH, BRIEFLY), ETIMEDOUT);
    assert_true(now() - began >= BRIEFLY);
}

TEST(a_timed_out_invoke_all_keeps_finished_results, TAKES_AT_ONCE(2)) {
    struct job *first = new_job();
    stoppable_job();
    /* On a slow machine the deadline may come before even the quick task. */
    for (int64_t timeout = BRIEFLY; first->runs == 0; timeout *= 2) {
        assert_int_equal(invoke_all(first, 2, timeout), ETIMEDOUT);
        assert_ok(await_idle(NULL));
    }
    assert_ok(pool_get(&batch.futures[0], 0));
    assert_int_equal(batch.futures[0].result.work, first->value);
}

TEST(invoke_all_with_no_time_hands_in_nothing, ANY_POOL) {
    struct job *first = new_jobs(3);
    assert_int_equal(invoke_all(first, 3, 0), ETIMEDOUT);
    FOR_EACH (job, first, 3)
        assert_int_equal(job->drops, 1);
    assert_int_equal(STAT(accepted), 3);
    assert_int_equal(STAT(dropped), 3);
}

TEST(a_batch_after_shutdown_is_dropped_whole, ANY_POOL) {
    pool_shutdown(pool);
    struct job *first = new_jobs(3);
    assert_int_equal(invoke_all(first, 3, POOL_FOREVER), ESHUTDOWN);
    assert_int_equal(invoke_any(first, 3, POOL_FOREVER), ESHUTDOWN);
    FOR_EACH (job, first, 3)
        assert_int_equal(job->drops, 2);
}

TEST(a_refusal_midway_cancels_the_batch, SATURABLE, ABORT_POLICY, PEAK == FRONT) {
    hold_workers(HANDOFF_QUEUE ? FRONT - 1 : FRONT);
    fill(GREATER(CAPACITY - 1, 0));
    struct job *first = stoppable_jobs(3);
    assert_int_equal(invoke_all(first, 3, POOL_FOREVER), EAGAIN);
    assert_int_equal(invoke_any(first, 3, POOL_FOREVER), EAGAIN);
    assert_int_equal(first[2].drops, 2);
}

TEST(a_batch_that_is_discarded_does_not_hang, SATURABLE, DISCARD_POLICY) {
    saturate();
    struct job *first = new_jobs(3);
    assert_ok(invoke_all(first, 3, POOL_FOREVER));
    assert_int_equal(invoke_any(first, 3, POOL_FOREVER), EIO);
}

TEST(the_deadline_of_a_batch_covers_the_wait_for_room, SATURABLE, BLOCK_POLICY) {
    saturate();
    struct job *first = new_jobs(2);
    assert_int_equal(invoke_all(first, 2, BRIEFLY), ETIMEDOUT);
    assert_int_equal(invoke_any(first, 2, BRIEFLY), ETIMEDOUT);
}

TEST(under_caller_runs_a_batch_runs_inside_the_call_until_there_is_a_winner, SATURABLE,
    CALLER_RUNS_POLICY) {
    saturate();
    struct job *first = new_jobs(3);
    assert_ok(invoke_all(first, 3, POOL_FOREVER));
    assert_int_equal(first[2].thread, thread_id());
    assert_ok(invoke_any(first, 3, POOL_FOREVER));
    assert_int_equal(batch.winner, 0);
    assert_int_equal(first[1].drops + first[2].drops, 2);
}

static int invoke_all_of_one(struct job *job) {
    return invoke_all(job, 1, POOL_FOREVER);
}

static int invoke_any_of_one(struct job *job) {
    return invoke_any(job, 1, POOL_FOREVER);
}

TEST(shutdown_now_releases_a_waiting_batch, QUEUES(1)) {
    REPEAT (2) {
        occupy();
        struct call *caller = blocked_in(round ? invoke_any_of_one : invoke_all_of_one, new_job());
        AWAIT(STAT(queued) == 1);
        assert_int_equal(stop_now(), 1);
        assert_int_equal(finish(caller), round ? EIO : 0);
        reopen_pool();
    }
}

TEST(invoke_any_passes_over_failures_to_the_first_success, TAKES_AT_ONCE(2)) {
    struct job *first = new_jobs(BATCH);
    FOR_EACH (job, first, BATCH - 1)
        job->value = -1;
    assert_ok(invoke_any(first, BATCH, POOL_FOREVER));
    assert_int_equal(batch.winner, BATCH - 1);
    assert_int_equal(batch.futures[BATCH - 1].result.work, first[BATCH - 1].value);
}

static int win_once_the_rival_runs(struct job *job) {
    AWAIT(job[-1].starts == 1);
    return job->value;
}

TEST(invoke_any_stops_the_losers_and_waits_for_them, RUNS_AT_ONCE(2), TAKES_AT_ONCE(2)) {
    struct job *loser = stoppable_job();
    job_doing(win_once_the_rival_runs, NULL);
    assert_ok(invoke_any(loser, 2, POOL_FOREVER));
    assert_int_equal(batch.winner, 1);
    assert_true(loser->stopped);
}

TEST(invoke_any_fails_if_every_task_does, ANY_POOL) {
    struct job *first = new_jobs(BATCH);
    FOR_EACH (job, first, BATCH)
        job->value = -job->value;
    assert_int_equal(invoke_any(first, BATCH, POOL_FOREVER), EIO);
    REPEAT (BATCH)
        assert_int_equal(batch.futures[round].result.work, first[round].value);
}

TEST(invoke_any_times_out_if_nothing_succeeds_in_time, ANY_POOL) {
    REPEAT (2) {
        int64_t began = now();
        assert_int_equal(invoke_any(stoppable_jobs(BATCH), BATCH, round * BRIEFLY), ETIMEDOUT);
        assert_true(now() - began >= round * BRIEFLY);
        reopen_pool();
    }
}
