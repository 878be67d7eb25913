/* Calls on the pool from inside its own tasks, hooks and drop functions. */
#include "support/suite.h"

static atomic_int reentries;

/* The calls that would wait for themselves are refused; the rest find no lock held. */
static int reenter(struct job *job) {
    (void)job;
    pool_executor *own = pool_current();
    assert_int_equal(pool_destroy(own), EDEADLK);
    assert_int_equal(pool_await_termination(own, POOL_FOREVER), EDEADLK);
    assert_int_equal(pool_await_idle(own, POOL_FOREVER), EDEADLK);
    assert_false(pool_is_terminated(own));
    assert_int_equal(pool_get_stats(own).core_size, CORE);
    reentries++;
    return 0;
}

TEST(a_task_that_waits_for_its_own_pool_is_told_of_the_deadlock, ANY_POOL) {
    assert_ok(result_of(job_doing(reenter, NULL)));
    assert_false(pool_is_shutdown(pool));
}

TEST(so_is_a_caller_run_task, SATURABLE, CALLER_RUNS_POLICY) {
    saturate();
    struct job *job = job_doing(reenter, NULL);
    assert_ok(execute(job));
    assert_int_equal(job->runs, 1);
}

TEST(so_is_a_drop_function, QUEUES(1)) {
    occupy();
    struct job *job = fill(1);
    job->on_drop = reenter;
    stop_now();
    assert_dropped(job);
}

TEST(so_is_every_hook, HAS_HOOKS) {
    close_pool();
    reentries = 0;
    for (int hook = 0; hook < HOOKS; hook++)
        set_probe((enum hook)hook, reenter);
    set_up();
    assert_int_equal(outcome(enqueue(failing_job())), EIO);
    FOR_EACH (job, new_job(), HAS_ON_DONE)
        assert_ok(record(job, pool_post(pool, &job->future, task_of(job))));
    if (SATURABLE && !BLOCK_POLICY) {
        reopen_pool();
        set_probe(SATURATED, reenter);
        saturate();
        execute(new_job());
    }
    close_pool();
    assert_true(reentries > 0 || HAS_ON_SATURATED);
}

static int cancel_the_next_job(struct job *job) {
    return pool_cancel(&job[1].future, false);
}

TEST(a_drop_function_may_cancel_another_task, QUEUES(2)) {
    occupy();
    struct job *waiting = fill(2);
    waiting->on_drop = cancel_the_next_job;
    assert_ok(pool_cancel(&waiting->future, false));
    assert_dropped(&waiting[1]);
}

static int hand_in_and_shut_down_again(struct job *job) {
    assert_int_equal(pool_execute(pool, task_of(job)), ESHUTDOWN);
    cancel_the_next_job(job);
    return stop_now();
}

TEST(a_drop_function_may_call_the_pool_during_shutdown_now, QUEUES(2)) {
    occupy();
    struct job *waiting = fill(2);
    waiting->on_drop = hand_in_and_shut_down_again;
    stop_now();
    FOR_EACH (job, waiting, 2)
        assert_dropped(job);
}

static int call_off_the_next_job(struct job *job) {
    call_off(&job[1]);
    return 0;
}

TEST(a_drop_function_may_end_another_series_during_shutdown, TIMERS, QUEUES(2),
    !SERIES_OUTLIVE_SHUTDOWN) {
    struct job *first = new_jobs(2);
    first->on_drop = call_off_the_next_job;
    REPEAT (2)
        schedule_at_fixed_rate(&first[round], HOUR * (round + 1), HOUR);
    pool_shutdown(pool);
    FOR_EACH (job, first, 2)
        assert_dropped(job);
}

static int stop_the_pool(struct job *job) {
    (void)job;
    stop_now();
    return 0;
}

TEST(on_saturated_may_shut_the_pool_down, HAS_ON_SATURATED, SATURABLE) {
    saturate();
    set_probe(SATURATED, stop_the_pool);
    struct job *job = new_job();
    submit(job);
    assert_true(pool_is_shutdown(pool));
    assert_true(pool_get(&job->future, 0) != ETIMEDOUT);
}

TEST(on_thread_start_may_shut_the_pool_down, HAS_ON_THREAD_START, STARTS_LAZILY) {
    set_probe(THREAD_START, stop_the_pool);
    struct job *job = new_job();
    submit(job);
    assert_ok(await_termination(NULL));
    assert_true(pool_get(&job->future, 0) != ETIMEDOUT);
}

static int use_a_pool_of_its_own(struct job *job) {
    pool_executor *inner;
    assert_ok(create_pool(&inner));
    assert_ok(record(job->data, pool_execute(inner, task_of(job->data))));
    assert_ok(pool_await_idle(inner, POOL_FOREVER));
    assert_ok(pool_destroy(inner));
    assert_ptr_equal(pool_current(), pool);
    assert_int_equal(pool_worker_index(), job->worker);
    return 0;
}

TEST(a_task_may_use_and_destroy_another_pool, ANY_POOL) {
    struct job *child = new_job();
    struct job *job = job_doing(use_a_pool_of_its_own, child);
    assert_ok(result_of(job));
    assert_true(child->thread != job->thread);
}
