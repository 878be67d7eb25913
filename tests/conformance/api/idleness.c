/* await_idle. */
#include "support/suite.h"

TEST(a_new_pool_is_idle_and_waiting_for_that_closes_nothing, ANY_POOL) {
    assert_ok(pool_await_idle(pool, 0));
    assert_ok(await_idle(NULL));
    assert_ok(outcome(enqueue(new_job())));
}

TEST(a_pool_is_not_idle_while_a_task_runs, ANY_POOL) {
    struct job *job = hold_workers(1);
    assert_times_out(pool_await_idle(pool, timeout), ETIMEDOUT);
    struct call *first = blocked_in(await_idle, NULL);
    struct call *second = blocked_in(await_idle, NULL);
    release(job);
    assert_ok(finish(first));
    assert_ok(finish(second));
    assert_int_equal(state_of(job), POOL_SUCCEEDED);
}

TEST(a_pool_is_not_idle_between_the_hand_over_and_the_start_of_a_task, ANY_POOL) {
    struct job *job = new_job();
    REPEAT (300) {
        enqueue(job);
        if (round % 2)
            assert_ok(await_idle(NULL));
        else
            AWAIT(pool_await_idle(pool, 0) == 0);
        assert_int_equal(state_of(job), POOL_SUCCEEDED);
    }
}

enum { GENERATIONS = 20 };

static int hand_in_a_successor(struct job *job) {
    if (job->starts % GENERATIONS == 0)
        return 0;
    return record(job, pool_try_execute(pool, task_of(job), POOL_FOREVER));
}

TEST(a_pool_is_not_idle_before_a_tasks_children_have_run, QUEUES(1) || RUNS_AT_ONCE(2)) {
    struct job *job = job_doing(hand_in_a_successor, NULL);
    REPEAT (10) {
        enqueue(job);
        assert_ok(await_idle(NULL));
        assert_int_equal(job->runs, (round + 1) * GENERATIONS);
    }
}

TEST(cancelled_tasks_do_not_keep_the_pool_from_being_idle, QUEUES(1)) {
    occupy();
    FOR_EACH (job, fill(BACKLOG), BACKLOG)
        assert_ok(pool_cancel(&job->future, false));
    struct call *waiter = blocked_in(await_idle, NULL);
    release_all();
    assert_ok(finish(waiter));
}

static int cancel_job(struct job *job) {
    return pool_cancel(&job->future, false);
}

static int linger_in_drop(struct job *job) {
    job->starts++;
    wait_at_gate(job);
    return 0;
}

/* Leaves a drop function running on another thread, and nothing else. */
static struct call *leave_only_a_drop(struct job *job) {
    struct job *running = occupy();
    job->on_drop = linger_in_drop;
    struct call *canceller = in_background(cancel_job, enqueue(job));
    AWAIT(job->starts == 1);
    FOR_EACH (other, running, FRONT) {
        release(other);
        assert_ok(outcome(other));
    }
    return canceller;
}

TEST(idleness_and_termination_wait_for_a_drop_function, QUEUES(1)) {
    struct job *job = new_job();
    struct call *canceller = leave_only_a_drop(job);
    assert_int_equal(pool_cancel(&job->future, false), EBUSY);
    assert_int_equal(pool_get(&job->future, 0), ETIMEDOUT);
    assert_int_equal(pool_await_idle(pool, BRIEFLY), ETIMEDOUT);
    pool_shutdown(pool);
    assert_int_equal(pool_await_termination(pool, BRIEFLY), ETIMEDOUT);
    assert_int_equal(calls_of(TERMINATED), 0);
    release(job);
    assert_ok(await_termination(NULL));
    assert_int_equal(pool_get(&job->future, 0), ECANCELED);
    assert_ok(finish(canceller));
}

TEST(destroy_waits_for_a_drop_function, QUEUES(1)) {
    struct job *job = new_job();
    struct call *canceller = leave_only_a_drop(job);
    struct call *destroyer = blocked_in(destroy, NULL);
    release(job);
    assert_ok(finish(destroyer));
    assert_ok(finish(canceller));
    pool_is_gone();
}
