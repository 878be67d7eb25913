/* Groups within groups, and the error that a group keeps. */
#include "support/suite.h"

static pool_group *child_of(pool_group *parent) {
    pool_group *child = new_group();
    child->parent = parent;
    return child;
}

static void assert_group_ends(pool_group *group, int outcome, int error) {
    assert_int_equal(group_outcome(group), outcome);
    assert_int_equal(group->error, error);
}

static int fail_with_its_value(struct job *job) {
    errno = job->value;
    return -1;
}

static int spoil_errno(struct job *job) {
    errno = job->value + 1;
    return 0;
}

TEST(a_groups_error_is_the_errno_of_its_first_failure, GROUPS) {
    set_probe(FAILURE, spoil_errno);
    pool_group *group = new_group();
    assert_ok(execute_patiently(member(group, new_job())));
    assert_group_ends(group, 0, 0);
    struct job *first = member(group, job_doing(fail_with_its_value, NULL));
    assert_ok(execute_patiently(first));
    assert_group_ends(group, EIO, first->value);
    result_of(member(group, job_doing(fail_with_its_value, NULL)));
    pool_group_cancel(pool, group, true);
    assert_group_ends(group, EIO, first->value);
}

TEST(a_groups_error_tells_a_time_limit_from_a_cancel, GROUPS) {
    pool_group *late = new_group();
    late->time_limit = BRIEFLY;
    enqueue(member(late, stoppable_job()));
    elapse(BRIEFLY);
    assert_group_ends(late, ECANCELED, ETIMEDOUT);
    pool_group_cancel(pool, late, true);
    assert_group_ends(late, ECANCELED, ETIMEDOUT);

    pool_group *cancelled = new_group();
    cancelled->time_limit = HOUR;
    start(member(cancelled, stoppable_job()));
    pool_group_cancel(pool, cancelled, true);
    assert_group_ends(cancelled, ECANCELED, ECANCELED);
}

TEST(a_childs_members_and_next_keep_its_ancestors_from_being_empty, GROUPS) {
    pool_group *root = new_group();
    root->cancel_on_failure = true;
    pool_group *child = child_of(child_of(root));
    struct job *bad = member(child, failing_job());
    bad->held = true;
    start(bad);
    struct job *next = held_job();
    assert_ok(follow(child, next));
    assert_int_equal(pool_group_wait(pool, root, 0), ETIMEDOUT);
    release(bad);
    assert_int_equal(group_outcome(child), EIO);
    memset(child, 0xFF, sizeof *child);
    assert_int_equal(pool_group_wait(pool, root, BRIEFLY), ETIMEDOUT);
    release(next);
    assert_group_ends(root, 0, 0);
    assert_int_equal(next->runs, 1);
}

TEST(cancelling_a_parent_cancels_its_descendants_and_no_others, GROUPS, QUEUES(4)) {
    pool_group *root = new_group();
    pool_group *parent = child_of(root);
    pool_group *child = child_of(parent);
    pool_group *empty = child_of(child_of(parent));
    struct job *running = start(member(child, stoppable_job()));
    hold_workers(FRONT - 1);
    struct job *waiting = fill_group(child_of(child), 1);
    struct job *bare = member(child_of(parent), new_job());
    assert_ok(execute_patiently(bare));
    struct job *cousin = fill_group(child_of(root), 1);
    struct job *next = new_job();
    assert_ok(follow(child, next));
    pool_group_cancel(pool, parent, true);
    assert_group_ends(parent, ECANCELED, ECANCELED); /* the stopped worker may drop some */
    assert_dropped(waiting);
    assert_int_equal(bare->drops, 1);
    assert_true(running->stopped && next->runs == 1);
    assert_group_ends(child, ECANCELED, ECANCELED);
    assert_int_equal(submit(member(empty, new_job())), ECANCELED);
    assert_group_ends(empty, ECANCELED, ECANCELED);
    assert_group_ends(root, 0, 0);
    assert_int_equal(cousin->runs, 1);
}

TEST(a_childs_member_starts_the_time_limit_of_its_ancestors, GROUPS) {
    pool_group *root = new_group();
    root->time_limit = BRIEFLY;
    pool_group *child = child_of(child_of(root));
    child->time_limit = HOUR;
    enqueue(member(child, stoppable_job()));
    elapse(BRIEFLY);
    assert_group_ends(child, ECANCELED, ETIMEDOUT);
    assert_group_ends(root, ECANCELED, ETIMEDOUT);
    assert_group_ends(child_of(root), ECANCELED, ETIMEDOUT);
}

TEST(a_parents_time_limit_drops_a_childs_waiting_members, GROUPS, QUEUES(1), REAL_CLOCK) {
    occupy();
    pool_group *parent = new_group();
    parent->time_limit = BRIEFLY;
    struct job *waiting = fill_group(child_of(parent), 1);
    assert_int_equal(outcome(waiting), ECANCELED);
    assert_group_ends(waiting->group, ECANCELED, ETIMEDOUT);
}

TEST(a_refused_member_starts_no_time_limit_of_an_ancestor, GROUPS, SATURABLE) {
    saturate();
    pool_group *parent = new_group();
    parent->time_limit = 1;
    struct job *job = member(child_of(parent), new_job());
    REPEAT (2)
        assert_int_equal(pool_try_execute(pool, task_of(job), 0), EAGAIN);
    assert_group_ends(parent, 0, 0);
}

TEST(a_submitter_that_waits_for_room_wakes_when_an_ancestor_is_cancelled, GROUPS, SATURABLE) {
    saturate();
    pool_group *parent = new_group();
    struct call *call = blocked_in(submit_patiently, member(child_of(parent), new_job()));
    pool_group_cancel(pool, parent, false);
    assert_int_equal(finish(call), ECANCELED);
}

static int await_the_other_group(struct job *job) {
    return group_outcome(job->data);
}

TEST(waiting_for_an_ancestor_is_a_deadlock, GROUPS) {
    pool_group *root = new_group();
    pool_group *child = child_of(child_of(root));
    assert_int_equal(result_of(member(child, job_doing(await_the_other_group, root))), EDEADLK);
    assert_int_equal(follow(root, member(child, new_job())), EINVAL);
    struct job *next = job_doing(await_the_other_group, root);
    assert_ok(follow(child, next));
    assert_ok(group_outcome(root));
    assert_int_equal(next->runs, 1);
}

static int fill_a_child_and_await_its_parent(struct job *job) {
    struct job *first = job->data;
    assert_ok(execute_patiently(first));
    assert_ok(follow(first->group, first + 1));
    return group_outcome(first->group->parent);
}

TEST(the_last_worker_runs_the_members_of_a_child_of_what_it_waits_for, GROUPS, QUEUES(1),
    FRONT == MAX, !SIZE_IS_FIXED) {
    struct job *first = member(child_of(new_group()), new_jobs(2));
    assert_ok(result_on_last_worker(job_doing(fill_a_child_and_await_its_parent, first)));
    assert_true(first[0].runs == 1 && first[1].runs == 1);
}

TEST(groups_nest_to_any_depth, GROUPS, QUEUES(1)) {
    enum { DEPTH = UNDER_TSAN ? 2000 : 100000 };
    pool_group *groups = calloc(DEPTH, sizeof *groups);
    for (size_t i = 1; i < DEPTH; i++)
        groups[i].parent = &groups[i - 1];
    occupy();
    struct job *waiting = fill_group(&groups[DEPTH - 1], 1);
    assert_int_equal(pool_group_wait(pool, groups, 0), ETIMEDOUT);
    pool_group_cancel(pool, groups, true);
    assert_dropped(waiting);
    assert_group_ends(groups, ECANCELED, ECANCELED);
    assert_group_ends(&groups[DEPTH / 2], ECANCELED, ECANCELED);
    free(groups);
}
