/* What the pool allocates, counted at the allocator. */
#include "support/suite.h"

static void use_every_way_in(struct job *job) {
    pool_task task = task_of(job);
    assert_ok(outcome(enqueue(job)));
    pool_cancel(&enqueue(job)->future, true);
    outcome(job);
    assert_ok(await_idle(NULL));
    job->taken += 2;
    assert_ok(pool_invoke_all(pool, &job->future, &task, 1, HOUR));
    assert_ok(pool_invoke_any(pool, &job->future, &task, 1, HOUR, &(size_t){0}));
    if (COMPLETIONS) {
        assert_ok(record(job, pool_post(pool, &job->future, task)));
        assert_ok(pool_take(pool, &(pool_future *){NULL}, HOUR));
    }
    if (DELAY_QUEUE) {
        schedule(job, HOUR);
        call_off(job);
    }
    if (CAN_FILL || !DELAY_QUEUE)
        assert_ok(execute(job));
    assert_ok(await_idle(NULL));
}

TEST(nothing_is_allocated_per_task, ANY_POOL) {
    enum { ROUNDS = 60, PER_THREAD = 4 };
    struct job *job = new_job();
    use_every_way_in(job);
    long allocations = allocations_made();
    long threads = threads_started();
    REPEAT (ROUNDS)
        use_every_way_in(job);
    long for_threads = PER_THREAD * (threads_started() - threads);
    assert_true(allocations_made() - allocations - for_threads < ROUNDS / 10);
}

TEST(a_prestarted_pool_of_fixed_size_and_capacity_never_allocates, NEEDS_NO_HEAP) {
    long allocations = allocations_made();
    use_every_way_in(new_job());
    saturate();
    if (!BLOCK_POLICY)
        submit(new_job());
    stop_now();
    release_all();
    terminate();
    assert_int_equal(allocations_made(), allocations);
}

static int fork_a_thousand_times(struct job *job) {
    struct job *child = job->data;
    long allocations = allocations_made();
    REPEAT (1000) {
        record(child, 0);
        pool_fork(&child->future, task_of(child));
        assert_ok(pool_join(&child->future));
    }
    return (int)(allocations_made() - allocations);
}

TEST(nothing_is_allocated_per_fork, STEALING_QUEUE, QUEUES(0)) {
    hold_workers(FRONT - 1);
    assert_true(result_of(job_doing(fork_a_thousand_times, new_job())) <= 1);
}

static int hand_in_many(struct job *job) {
    REPEAT (job->value)
        assert_ok(execute(job->data));
    return 0;
}

TEST(a_retired_worker_gives_back_its_own_queue, STEALING_QUEUE, FLOOR == 0, KEEP_ALIVE_CAN_PASS) {
    hold_workers(ABREAST);
    release_all();
    elapse(KEEP_ALIVE);
    AWAIT(threads_running() == 0);
    long before = bytes_held();
    struct job *job = job_doing(hand_in_many, new_job());
    REPEAT (3) {
        job->value = round == 1 ? 20000 : 1;
        assert_ok(result_of(job));
        assert_ok(await_idle(NULL));
        elapse(KEEP_ALIVE);
        AWAIT(threads_running() == 0);
        assert_true(bytes_held() <= before);
    }
}

TEST(a_queue_without_capacity_gives_memory_back_after_a_burst, !CAN_FILL, QUEUES(1)) {
    enum { BURST_BYTES = 3 << 20 };
    struct job *running = occupy();
    long before = bytes_held();
    struct job *job = new_job();
    while (bytes_held() - before < BURST_BYTES)
        assert_ok(execute(job));
    release(running);
    AWAIT(job->runs == job->taken);
    release_all();
    AWAIT(bytes_held() - before <= BURST_BYTES / 8);
}
