/* Failed allocations and thread starts. */
#include "support/suite.h"

static void assert_taken_or_short(int status) {
    assert_true(status == 0 || status == EAGAIN || status == ENOMEM);
}

static int try_at_once(struct job *job) {
    return record(job, pool_try_execute(pool, task_of(job), 0));
}

static int spread_work(struct job *job) {
    struct job *child = job->data;
    record(child, 0);
    pool_fork(&child->future, task_of(child));
    assert_taken_or_short(try_at_once(child));
    return pool_join(&child->future);
}

/* Goes wherever the pool asks for a resource. Whatever it accepts must then run. */
static void live_a_whole_life(void) {
    int status = create_pool(&pool);
    assert_taken_or_short(status);
    if (status != 0) {
        pool_is_gone();
        return;
    }
    if (STEALING_QUEUE)
        assert_taken_or_short(execute(job_doing(spread_work, new_job())));
    struct job *job = held_job();
    REPEAT (LESSER(PEAK, 4) + LESSER(ROOM, 100))
        assert_taken_or_short(try_at_once(job));
    if (RESIZABLE)
        assert_ok(pool_resize(pool, LESSER(MAX, 4) + 1, LESSER(MAX, 4) + 1));
    release(job);
    assert_ok(await_idle(NULL));
    assert_taken_or_short(submit(new_job()));
    assert_taken_or_short(pool_prestart(pool));
    assert_ok(await_idle(NULL));
}

static void fail_in_turn(void (*arrange)(int resources, long nth)) {
    enum { ENOUGH = 40 };
    close_pool();
    long nth = 0;
    for (bool failed = true; failed && nth < ENOUGH;) {
        arrange(ANY_RESOURCE, ++nth);
        live_a_whole_life();
        close_pool();
        failed = stop_failing();
    }
    assert_true(nth > 2);
}

TEST(each_allocation_and_thread_start_may_fail_with_nothing_lost_or_leaked, ANY_POOL) {
    fail_in_turn(fail_request);
}

TEST(resources_may_run_out_for_good_at_any_point_with_nothing_lost_or_leaked, ANY_POOL) {
    fail_in_turn(fail_requests_from);
}

TEST(create_without_memory_says_so, ANY_POOL) {
    pool_executor *created;
    fail_requests_from(MEMORY, 1);
    assert_int_equal(create_pool(&created), ENOMEM);
    stop_failing();
}

TEST(with_no_worker_and_no_thread_a_task_is_refused_and_meets_no_policy, STARTS_LAZILY) {
    struct job *job = new_job();
    fail_requests_from(THREADS, 1);
    assert_int_equal(submit(job), EAGAIN);
    assert_int_equal(pool_try_execute(pool, task_of(job), POOL_FOREVER), EAGAIN);
    assert_int_equal(pool_prestart(pool), CORE > 0 ? EAGAIN : 0);
    stop_failing();
    assert_untouched(job);
    assert_int_equal(STAT(workers) + STAT(peak_workers) + STAT(queued) + STAT(saturated), 0);
    assert_int_equal(STAT(rejected), 2);
    assert_ok(outcome(enqueue(job)));
}

TEST(one_live_worker_runs_everything_when_no_other_can_start, STARTS_LAZILY, RUNS_AT_ONCE(2),
    !HANDOFF_QUEUE) {
    struct job *running = hold_workers(1);
    fail_requests_from(THREADS, 1);
    struct job *waiting = fill(BACKLOG);
    release(running);
    assert_ok(await_idle(NULL));
    assert_true(stop_failing());
    FOR_EACH (job, waiting, BACKLOG)
        assert_int_equal(job->thread, running->thread);
}

TEST(a_full_pool_that_cannot_grow_applies_the_policy, QUEUES(1), PEAK > FRONT, !BLOCK_POLICY) {
    occupy();
    fill(CAPACITY);
    fail_requests_from(THREADS, 1);
    assert_int_equal(submit(new_job()), ABORT_POLICY ? EAGAIN : 0);
    assert_true(stop_failing());
    assert_int_equal(STAT(saturated), 1);
    assert_int_equal(STAT(peak_workers), FRONT);
}

TEST(submitters_whose_starts_fail_do_not_wake_each_other_to_retry, QUEUES(1), PEAK > FRONT) {
    occupy();
    fill(CAPACITY);
    fail_requests_from(THREADS, 1);
    struct call *first = blocked_in(submit_patiently, new_job());
    long sleeps = times_slept(first->thread);
    struct call *second = blocked_in(submit_patiently, new_job());
    assert_int_equal(times_slept(first->thread), sleeps);
    assert_true(stop_failing());
    release_all();
    assert_ok(finish(first));
    assert_ok(finish(second));
}

static int execute_many_times(struct job *job) {
    REPEAT (50)
        assert_taken_or_short(execute(job));
    return 0;
}

TEST(no_task_is_left_behind_a_thread_that_another_submitter_fails_to_start, STARTS_LAZILY) {
    struct job *job = new_job();
    fail_requests_from(THREADS, 1);
    struct call *rival = in_background(execute_many_times, job);
    AWAIT(rival->thread != 0);
    execute_many_times(job);
    finish(rival);
    assert_ok(await_idle(NULL));
    stop_failing();
    assert_int_equal(job->runs, 0);
}

TEST(a_queue_that_cannot_grow_refuses_and_keeps_what_it_has, !CAN_FILL, QUEUES(1)) {
    occupy();
    struct job *job = new_job();
    fail_requests_from(MEMORY, 1);
    int status = 0;
    while (status == 0)
        status = execute(job);
    stop_failing();
    assert_int_equal(status, ENOMEM);
    assert_int_equal(STAT(queued), job->taken);
    assert_int_equal(STAT(saturated), 0);
    assert_ok(execute(job));
}

static int wait_for_room(struct job *job) {
    enqueue(job);
    return 0;
}

TEST(submitters_that_found_no_thread_all_get_in_once_there_are_workers, HANDOFF_QUEUE, CORE > 1,
    STARTS_LAZILY, WORKERS_STAY) {
    struct job *running = hold_workers(1);
    fail_requests_from(THREADS, 1);
    struct call *first = blocked_in(wait_for_room, held_job());
    struct call *second = blocked_in(wait_for_room, held_job());
    assert_true(stop_failing());
    release(running);
    assert_ok(finish(first));
    assert_ok(finish(second));
}
