/* Giving a task a second group or lane. */
#include "support/suite.h"

static void assert_invalid(struct job *job, pool_task task) {
    assert_int_equal(pool_execute(pool, task), EINVAL);
    assert_int_equal(pool_invoke(pool, &job->future, task), EINVAL);
    assert_untouched(job);
    /* A batch takes every task all the same. */
    record(job, 0);
    assert_int_equal(pool_invoke_all(pool, &job->future, &task, 1, POOL_FOREVER), EINVAL);
    assert_dropped(job);
}

static void assert_runs(struct job *job, pool_task task) {
    assert_ok(record(job, pool_try_submit(pool, &job->future, task, POOL_FOREVER)));
    assert_ok(outcome(job));
}

TEST(a_task_in_two_groups_is_invalid, GROUPS) {
    struct job *job = member(new_group(), new_job());
    pool_task task = pool_in_group(new_group(), task_of(job));
    assert_int_equal(pool_group_then(pool, new_group(), task), EINVAL);
    assert_invalid(job, pool_in_group(job->group, task));
    assert_ok(group_outcome(job->group));
}

TEST(a_task_may_be_put_in_its_own_group_again_or_taken_out_of_it, GROUPS) {
    struct job *job = member(new_group(), new_job());
    assert_runs(job, pool_in_group(job->group, task_of(job)));
    pool_group_cancel(pool, job->group, false);
    assert_runs(job, pool_in_group(NULL, task_of(job)));
    pool_group *other = new_group();
    assert_runs(job, pool_in_group(other, pool_in_group(NULL, task_of(job))));
    assert_ok(group_outcome(other));
}

TEST(a_task_on_two_lanes_is_invalid, LANES) {
    struct job *job = on_lane(new_lane(1, 0), new_job());
    assert_int_equal(pool_lane_post(pool, new_lane(1, 0), &job->future, task_of(job), 0), EINVAL);
    assert_invalid(job, pool_on_lane(new_lane(1, 0), task_of(job)));
}

TEST(a_task_may_be_put_on_its_own_lane_again_or_taken_off_it, LANES) {
    struct job *job = on_lane(new_lane(1, 0), new_job());
    assert_runs(job, pool_on_lane(job->lane, task_of(job)));
    pool_lane_close(pool, job->lane);
    assert_runs(job, pool_on_lane(NULL, task_of(job)));
    assert_runs(job, pool_on_lane(new_lane(1, 0), pool_on_lane(NULL, task_of(job))));
}
