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
