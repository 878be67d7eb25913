/* A group, seen from inside the pool. */
#include "support/suite.h"

static int expect_own_group_to_deadlock(struct job *job) {
    assert_int_equal(pool_group_wait(pool, job->group, 0), EDEADLK);
    assert_int_equal(group_outcome(job->group), EDEADLK);
    assert_ok(group_outcome(&(pool_group){0}));
    return -1;
}

TEST(waiting_for_a_group_inside_a_member_or_its_hooks_is_a_deadlock, GROUPS) {
    set_probe(BEFORE, expect_own_group_to_deadlock);
    set_probe(FAILURE, expect_own_group_to_deadlock);
    set_probe(AFTER, expect_own_group_to_deadlock);
    struct job *job = member(new_group(), job_doing(expect_own_group_to_deadlock, NULL));
    assert_int_equal(outcome(enqueue(job)), EIO);
    assert_ok(execute_patiently(job));
    assert_int_equal(group_outcome(job->group), EIO);
}

TEST(waiting_for_a_group_inside_a_members_drop_is_a_deadlock, GROUPS, QUEUES(2)) {
    occupy();
    struct job *job = member(new_group(), new_job());
    job->on_drop = expect_own_group_to_deadlock;
    assert_ok(submit(job));
    assert_ok(execute(job));
    stop_now();
    assert_int_equal(job->drops, 2);
}

static int fork_and_let_it_be_stolen(struct job *job) {
    struct job *child = job->data;
    record(child, 0);
    pool_fork(&child->future, task_of(child));
    AWAIT(child->starts == 1 || MAX == 1);
    return pool_join(&child->future);
}

TEST(waiting_for_a_group_inside_a_members_fork_is_a_deadlock, GROUPS, STEALING_QUEUE) {
    pool_group *group = new_group();
    struct job *child = member(group, job_doing(expect_own_group_to_deadlock, NULL));
    assert_int_equal(result_of(member(group, job_doing(fork_and_let_it_be_stolen, child))), EIO);
    assert_ok(group_outcome(group));
}

TEST(a_fork_ignores_its_tasks_group, GROUPS, STEALING_QUEUE) {
    pool_group *group = new_group();
    pool_group_cancel(pool, group, true);
    struct job *child = member(group, new_job());
    assert_ok(result_of(job_doing(fork_and_let_it_be_stolen, child)));
    assert_int_equal(child->runs, 1);
    assert_false(child->stopped);
}

static int add_a_member_and_wait(struct job *job) {
    struct job *child = job->data;
    assert_ok(execute(child));
    return await_its_group(child);
}

TEST(a_group_wait_runs_no_task_while_another_worker_may_come, GROUPS, QUEUES(1), FRONT > 1,
    !STEALING_QUEUE) {
    hold_workers(FRONT - 1);
    struct job *child = member(new_group(), new_job());
    struct job *parent = start(job_doing(add_a_member_and_wait, child));
    AWAIT(child->taken == 1);
    await_asleep(parent->thread);
    pool_group_cancel(pool, child->group, false);
    assert_ok(outcome(parent));
    assert_int_equal(parent->future.result.work, ECANCELED);
    assert_int_equal(child->starts, 0);
}

TEST(a_members_stolen_fork_sees_the_groups_interrupt, GROUPS, STEALING_QUEUE) {
    struct job *child = stoppable_job();
    struct job *parent = enqueue(member(new_group(), job_doing(fork_and_let_it_be_stolen, child)));
    AWAIT(child->starts == 1);
    pool_group_cancel(pool, parent->group, true);
    assert_int_equal(group_outcome(parent->group), ECANCELED);
}

static int add_a_member_and_try_others(struct job *job) {
    struct job *others = job->data;
    assert_int_equal(submit(others + 1), STEALING_QUEUE ? 0 : ESHUTDOWN);
    assert_int_equal(submit(others + 2), STEALING_QUEUE ? 0 : ESHUTDOWN);
    return submit(others);
}

TEST(after_shutdown_a_member_may_add_members_to_its_own_group, GROUPS,
    QUEUES(1) || RUNS_AT_ONCE(2)) {
    struct job *others = member(new_group(), new_jobs(3));
    member(new_group(), others + 1);
    struct job *parent = member(others->group, job_doing(add_a_member_and_try_others, others));
    parent->held = true;
    start(parent);
    pool_shutdown(pool);
    assert_int_equal(submit(member(parent->group, new_job())), ESHUTDOWN);
    release(parent);
    assert_ok(group_outcome(parent->group));
    assert_ok(parent->future.result.work);
    assert_int_equal(others->runs, 1);
}

static int schedule_the_other(struct job *job) {
    struct job *timer = job->data;
    return record(timer, pool_schedule(pool, &timer->future, task_of(timer), HOUR));
}

TEST(after_shutdown_a_member_may_add_only_timers_that_outlive_one, GROUPS, TIMERS) {
    struct job *timer = member(new_group(), new_job());
    struct job *parent = member(timer->group, job_doing(schedule_the_other, timer));
    parent->held = true;
    start(parent);
    pool_shutdown(pool);
    release(parent);
    assert_ok(outcome(parent));
    assert_int_equal(parent->future.result.work, DELAYED_OUTLIVE_SHUTDOWN ? 0 : ESHUTDOWN);
    call_off(timer);
}

static int add_the_other_patiently(struct job *job) {
    return submit_patiently(job->data);
}

TEST(after_shutdown_a_member_may_wait_for_room_until_shutdown_now, GROUPS, SATURABLE, PEAK > 1) {
    REPEAT (2) {
        struct job *child = member(new_group(), new_job());
        struct job *parent = member(child->group, job_doing(add_the_other_patiently, child));
        parent->held = true;
        start(parent);
        hold_workers(FRONT - 1);
        fill(CAPACITY);
        hold_workers(PEAK - FRONT);
        pool_shutdown(pool);
        release(parent);
        await_workers_asleep();
        round ? (void)stop_now() : release_all();
        assert_ok(outcome(parent));
        assert_int_equal(parent->future.result.work, round ? ESHUTDOWN : 0);
        reopen_pool();
    }
}

TEST(a_group_whose_member_shutdown_now_asked_to_stop_is_cancelled_unless_one_had_failed, GROUPS) {
    static const int outcomes[] = {ECANCELED, ECANCELED, EIO};
    REPEAT (3) {
        pool_group *group = new_group();
        if (outcomes[round] == EIO)
            assert_int_equal(outcome(enqueue(member(group, failing_job()))), EIO);
        struct job *job = start(member(group, round ? stoppable_job() : held_job()));
        stop_now();
        release(job);
        assert_int_equal(group_outcome(group), outcomes[round]);
        assert_int_equal(state_of(job), round ? POOL_FAILED : POOL_SUCCEEDED);
        reopen_pool();
    }
}

TEST(shutdown_now_leaves_the_outcome_of_a_group_whose_members_have_ended, GROUPS) {
    struct job *job = member(new_group(), new_job());
    assert_ok(outcome(enqueue(job)));
    stop_now();
    assert_ok(group_outcome(job->group));
}
