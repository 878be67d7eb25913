/* `allocate` and `deallocate`. The rest of the suite runs on them too: see support/allocator.h. */
#include "support/suite.h"

static int try_without_waiting(struct job *job, pool_task task) {
    int status = record(job, pool_try_execute(pool, task, 0));
    assert_true(status == 0 || status == EAGAIN || status == ENOMEM);
    return status;
}

static int hand_in_from_a_worker(struct job *job) {
    return try_without_waiting(job->data, task_of(job->data));
}

/* Asks for memory wherever the pool can need it, and accepts a refusal. */
static void use_every_feature(int backlog) {
    struct job *job = held_job();
    struct job *parent = job_doing(hand_in_from_a_worker, job);
    try_without_waiting(parent, task_of(parent));
#if GROUPS
    pool_group group = {0};
    REPEAT (backlog)
        try_without_waiting(job, pool_in_group(&group, task_of(job)));
    int status = record(job, pool_group_then(pool, &group, task_of(job)));
    assert_true(status == 0 || status == EAGAIN);
#endif
    release(job);
    assert_ok(await_idle(NULL));
    job = held_job();
#if LANES
    pool_lane lane = {0};
    REPEAT (backlog)
        try_without_waiting(job, pool_on_lane(&lane, task_of(job)));
#endif
    REPEAT (backlog)
        try_without_waiting(job, task_of(job));
    if (LEAVES_LOOPS)
        release(job);
    if (LOOPS)
        assert_loop_succeeds(new_loop(100, 0, NULL));
    release(job);
    assert_ok(await_idle(NULL));
}

/* More than a chunk of an unbounded queue holds. */
#define LARGE_BACKLOG LESSER(CAN_FILL ? CAPACITY + 4 : 20000, 300 * 1024 / (int)sizeof(pool_task))

TEST(all_of_a_pools_memory_comes_from_its_allocator, HAS_ALLOCATOR) {
    close_pool();
    long others = allocations_made() - allocator_calls();
    set_up();
    use_every_feature(LARGE_BACKLOG);
    close_pool();
    assert_int_equal(allocations_made() - allocator_calls(), others);
}

TEST(the_allocator_may_fail_at_each_call_in_turn, HAS_ALLOCATOR, PEAK <= 16) {
    close_pool();
    long nth = 0;
    do {
        fail_request(MEMORY, ++nth);
        int status = create_pool(&pool);
        assert_true(status == 0 || ((status == ENOMEM || status == EAGAIN) && !pool));
        if (pool)
            use_every_feature(LARGE_BACKLOG);
        close_pool();
    } while (stop_failing());
    assert_true(nth > 2);
}

TEST(a_pool_that_never_allocates_after_its_creation_lives_in_a_static_array, HAS_ALLOCATOR,
    NEEDS_NO_HEAP, CAPACITY + PEAK <= 100) {
    close_pool();
    long allocations = allocations_made();
    enter_arena();
    set_up();
    long calls = allocator_calls();
    REPEAT (3)
        use_every_feature(CAPACITY + PEAK + 1);
    saturate();
    stop_now();
    close_pool();
    assert_true(leave_arena().reserved > 0);
    assert_int_equal(allocator_calls(), calls);
    assert_int_equal(allocations_made(), allocations);
}

TEST(a_large_capacity_touches_little_memory_while_the_queue_stays_short, HAS_ALLOCATOR,
    CONFIGURABLE, CAPACITY > 0, PEAK <= 16) {
    const size_t capacity = ARENA_SIZE / 3 / sizeof(pool_future);
    close_pool();
    enter_arena();
    reopen_with(OPTIONS(.capacity = capacity));
    struct job *job = new_job();
    REPEAT ((int)capacity / 8) {
        for (int i = 0; i < 8; i++)
            assert_ok(execute(job));
        assert_ok(await_idle(NULL));
    }
    close_pool();
    struct arena_use use = leave_arena();
    assert_true(use.touched < use.reserved / 4);
}
