/* The memory and threads that groups and lanes need, and what happens without them. */
#include "support/suite.h"

/* In a new group and on a new lane, as far as the pool has them. */
static struct job *tied(struct job *job, unsigned width) {
    return member(GROUPS ? new_group() : NULL, on_lane(LANES ? new_lane(width, 0) : NULL, job));
}

static void assert_ties_are_empty(struct job *job) {
    if (GROUPS)
        assert_ok(pool_group_wait(pool, job->group, 0));
    if (LANES)
        assert_ok(pool_lane_await_idle(pool, job->lane, 0));
}

TEST(groups_and_lanes_allocate_nothing_in_a_prestarted_pool_of_fixed_size, GROUPS || LANES,
    NEEDS_NO_HEAP, SATURABLE) {
    long allocations = allocations_made();
    struct job *job = tied(held_job(), MAX);
    REPEAT (MAX + CAPACITY)
        assert_ok(execute_patiently(job));
    AWAIT(job->starts == MAX);
    if (GROUPS)
        assert_ok(follow(new_group(), member(job->group, new_job())));
    release(job);
    REPEAT (2000)
        assert_ok(execute_patiently(job));
    stop_now();
    terminate();
    assert_int_equal(allocations_made(), allocations);
}

TEST(a_task_in_a_group_or_on_a_lane_costs_no_allocation_of_its_own, GROUPS || LANES) {
    enum { ROUNDS = 200, PER_THREAD = 4 };
    struct job *job = tied(new_job(), 1);
    long allocations = allocations_made();
    long threads = threads_started();
    REPEAT (ROUNDS) {
        assert_ok(execute_patiently(job));
        if (GROUPS)
            assert_ok(follow(job->group, new_job()));
        assert_ok(await_idle(NULL));
    }
    long for_threads = PER_THREAD * (threads_started() - threads);
    assert_true(allocations_made() - allocations - for_threads < ROUNDS / 10);
}

static void assert_memory_returns_after(job_action *end_the_burst) {
    enum { BURST_BYTES = 6 << 20 };
    occupy();
    long before = bytes_held();
    struct job *job = tied(new_job(), 1);
    while (bytes_held() - before < BURST_BYTES)
        assert_ok(execute(job));
    end_the_burst(job);
    AWAIT(job->runs + job->drops == job->taken);
    release_all();
    AWAIT(bytes_held() - before <= BURST_BYTES / 8);
}

static int let_the_burst_run(struct job *job) {
    release(job - 1);
    return 0;
}

static int cancel_the_burst(struct job *job) {
    pool_group_cancel(pool, job->group, false);
    return 0;
}

TEST(records_are_given_back_after_a_burst_has_run, GROUPS || LANES, !CAN_FILL, QUEUES(1)) {
    assert_memory_returns_after(let_the_burst_run);
}

TEST(records_are_given_back_after_a_burst_is_cancelled, GROUPS, !CAN_FILL, QUEUES(1)) {
    assert_memory_returns_after(cancel_the_burst);
}

TEST(a_task_with_no_memory_for_its_record_joins_nothing, GROUPS || LANES, !CAN_FILL, QUEUES(1)) {
    occupy();
    struct job *job = tied(new_job(), 1);
    fail_requests_from(MEMORY, 1);
    while (execute(job) == 0) {
    }
    struct job *refused = tied(new_job(), 1);
    assert_int_equal(execute(refused), ENOMEM);
    assert_ties_are_empty(refused);
    if (GROUPS)
        assert_ok(follow(job->group, new_job()));
    stop_failing();
    assert_int_equal(STAT(queued), job->taken + GROUPS);
    assert_ok(execute(refused));
}

static int refuse_the_thread(struct job *job) {
    (void)job;
    return 1;
}

static void assert_no_thread_leaves_no_trace(void) {
    struct job *job = tied(new_job(), 1);
    if (GROUPS)
        job->group->time_limit = HOUR;
    assert_int_equal(execute(job), EAGAIN);
    assert_int_equal(submit(job), EAGAIN);
    if (LANES) {
        assert_int_equal(post_in_order(job, 0), EAGAIN);
        assert_int_equal(pool_lane_take(pool, job->lane, &(pool_future *){NULL}, 0), ETIMEDOUT);
    }
    if (GROUPS) {
        pool_group *empty = new_group();
        assert_int_equal(follow(empty, member(job->group, new_job())), EAGAIN);
        assert_ok(pool_group_wait(pool, empty, 0));
    }
    assert_ties_are_empty(job);
    assert_untouched(job);
    assert_int_equal(STAT(accepted) + STAT(queued), 0);

    stop_failing();
    set_probe(THREAD_START, NULL);
    frozen_at = now() + 2 * HOUR; /* the time limit has not begun */
    assert_ok(submit(job));
    thaw_clock();
    assert_ok(outcome(job));
}

TEST(a_task_refused_for_lack_of_a_thread_joins_nothing, GROUPS || LANES, STARTS_LAZILY) {
    fail_requests_from(THREADS, 1);
    assert_no_thread_leaves_no_trace();
}

TEST(a_task_refused_by_the_start_hook_joins_nothing, GROUPS || LANES, STARTS_LAZILY,
    HAS_ON_THREAD_START) {
    set_probe(THREAD_START, refuse_the_thread);
    assert_no_thread_leaves_no_trace();
}

TEST(one_live_worker_runs_lanes_and_continuations_when_no_other_can_start, GROUPS || LANES,
    STARTS_LAZILY, RUNS_AT_ONCE(2), QUEUES(3)) {
    struct job *running = hold_workers(1);
    fail_requests_from(THREADS, 1);
    struct job *job = tied(new_job(), 2);
    REPEAT (3)
        assert_ok(execute(job));
    if (GROUPS)
        assert_ok(follow(job->group, new_job()) + follow(new_group(), new_job()));
    release(running);
    assert_ok(await_idle(NULL));
    assert_true(stop_failing());
    assert_int_equal(STAT(completed), 4 + 2 * GROUPS);
}

TEST(a_backlog_on_lanes_does_not_retry_a_failed_start_for_each_task, LANES, STARTS_LAZILY,
    RUNS_AT_ONCE(2), QUEUES(8)) {
    struct job *running = hold_workers(1);
    fail_requests_from(THREADS, 1);
    struct job *jobs[] = {tied(new_job(), 1), tied(new_job(), 1), tied(new_job(), 1)};
    REPEAT (LESSER(ROOM, 300))
        assert_ok(execute(jobs[round % 3]));
    long attempts = requests_made();
    release(running);
    assert_ok(await_idle(NULL));
    assert_true(requests_made() - attempts <= 2);
    assert_true(stop_failing());
}

static struct job *first_comer;

/* The task that this worker was started for is a member by now. */
static int add_followers_and_refuse(struct job *job) {
    if (first_comer->starts++ == 0 && GROUPS)
        assert_ok(follow(first_comer->group, first_comer + 1));
    else if (first_comer->starts == 1)
        assert_ok(execute(on_lane(first_comer->lane, first_comer + 1)));
    return refuse_the_thread(job);
}

TEST(what_waits_for_a_task_whose_worker_fails_to_start_is_dropped, GROUPS || LANES, STARTS_LAZILY,
    HAS_ON_THREAD_START, !DELAY_QUEUE) {
    first_comer = tied(new_job(), 1);
    struct job *follower = new_job();
    set_probe(THREAD_START, add_followers_and_refuse);
    assert_int_equal(submit(first_comer), EAGAIN);
    assert_ok(await_idle(NULL));
    assert_int_equal(follower->drops, 1);
    assert_ties_are_empty(first_comer);
}

static void assert_taken_or_lacking(int status) {
    assert_true(status == 0 || status == EAGAIN || status == ENOMEM);
}

static void live_a_life_with_ties(void) {
    if (create_pool(&pool) != 0) {
        pool_is_gone();
        return;
    }
    struct job *job = tied(held_job(), 2);
    REPEAT (LESSER(PEAK, 4) + LESSER(ROOM, 20))
        assert_taken_or_lacking(record(job, pool_try_execute(pool, task_of(job), 0)));
    if (GROUPS) {
        assert_taken_or_lacking(follow(job->group, new_job()));
        assert_taken_or_lacking(follow(new_group(), new_job()));
    }
    release(job);
    assert_ok(await_idle(NULL));
    assert_int_equal(job->runs, job->taken);
    assert_ties_are_empty(job);
}

TEST(groups_and_lanes_lose_nothing_whichever_request_for_a_resource_fails, GROUPS || LANES) {
    enum { ENOUGH = 30 };
    close_pool();
    REPEAT (2) {
        long nth = 0;
        for (bool failed = true; failed && nth < ENOUGH;) {
            (round == 0 ? fail_request : fail_requests_from)(ANY_RESOURCE, ++nth);
            live_a_life_with_ties();
            close_pool();
            failed = stop_failing();
        }
        assert_true(nth > 2);
    }
}
