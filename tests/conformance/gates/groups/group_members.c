/* What makes a task a member of a group, and waiting for the members. */
#include "support/suite.h"

TEST(a_zeroed_group_is_empty, GROUPS) {
    assert_ok(pool_group_wait(pool, new_group(), 0));
    assert_ok(group_outcome(new_group()));
    assert_int_equal(STAT(accepted), 0);
}

TEST(a_group_waits_for_its_members_and_no_other_task, GROUPS, RUNS_AT_ONCE(2)) {
    pool_group *group = new_group();
    struct job *stranger = hold_workers(1);
    struct job *job = start(member(group, held_job()));
    assert_times_out(pool_group_wait(pool, group, timeout), ETIMEDOUT);
    struct call *first = blocked_in(await_its_group, job);
    struct call *second = blocked_in(await_its_group, job);
    release(job);
    assert_ok(finish(first));
    assert_ok(finish(second));
    assert_int_equal(state_of(job), POOL_SUCCEEDED);
    assert_int_equal(stranger->runs, 0);
}

static void assert_joins_by(job_action *hand_in) {
    struct job *job = member(new_group(), held_job());
    struct call *call = in_background(hand_in, job);
    AWAIT(job->starts == 1);
    assert_int_equal(pool_group_wait(pool, job->group, 0), ETIMEDOUT);
    release(job);
    assert_ok(group_outcome(job->group));
    assert_int_equal(job->runs, 1);
    assert_int_equal(job->afters, HAS_AFTER_TASK);
    assert_ok(finish(call));
    assert_ok(await_idle(NULL));
}

static int join_by_invoke(struct job *job) {
    return record(job, pool_invoke(pool, &job->future, task_of(job)));
}

static int join_by_execute_all(struct job *job) {
    pool_task task = task_of(job);
    return record(job, pool_execute_all(pool, &task, 1, NULL));
}

static int join_by_invoke_all(struct job *job) {
    pool_task task = task_of(job);
    return record(job, pool_invoke_all(pool, &job->future, &task, 1, HOUR));
}

static int join_by_invoke_any(struct job *job) {
    pool_task task = task_of(job);
    return record(job, pool_invoke_any(pool, &job->future, &task, 1, HOUR, NULL));
}

TEST(every_call_that_takes_a_task_makes_it_a_member, GROUPS) {
    job_action *ways[] = {execute, submit, execute_patiently, submit_patiently, join_by_invoke,
        join_by_execute_all, join_by_invoke_all, join_by_invoke_any};
    REPEAT (8)
        assert_joins_by(ways[round]);
}

TEST(a_batch_may_mix_members_of_several_groups_with_other_tasks, GROUPS, QUEUES(6)) {
    pool_group *groups[] = {NULL, new_group(), new_group()};
    struct job *jobs = new_jobs(6);
    pool_task tasks[6];
    occupy();
    REPEAT (6) {
        tasks[round] = task_of(member(groups[round % 3], &jobs[round]));
        record(&jobs[round], 0);
    }
    assert_ok(pool_execute_all(pool, tasks, 6, NULL));
    pool_group_cancel(pool, groups[1], false);
    release_all();
    assert_ok(group_outcome(groups[2]));
    assert_int_equal(jobs[2].runs + jobs[5].runs, 2);
    REPEAT (6)
        assert_int_equal(jobs[round].drops, round % 3 == 1);
}

TEST(a_refused_task_never_was_a_member, GROUPS) {
    struct job *job = member(new_group(), new_job());
    pool_task unknown = task_of(job);
    unknown.kind = (pool_kind)99;
    assert_int_equal(pool_execute(pool, unknown), EINVAL);
    if (SATURABLE) {
        saturate();
        assert_int_equal(pool_try_execute(pool, task_of(job), 0), EAGAIN);
        assert_int_equal(pool_try_submit(pool, &job->future, task_of(job), BRIEFLY), EAGAIN);
    }
    pool_shutdown(pool);
    assert_int_equal(submit(job), ESHUTDOWN);
    assert_ok(pool_group_wait(pool, job->group, 0));
    assert_untouched(job);
}

TEST(a_discarded_member_counts_as_cancelled, GROUPS, SATURABLE, DISCARD_POLICY) {
    saturate();
    struct job *job = member(new_group(), new_job());
    assert_ok(execute(job));
    assert_int_equal(pool_group_wait(pool, job->group, 0), ECANCELED);
    assert_int_equal(job->drops, 1);
}

TEST(an_evicted_member_counts_as_cancelled, GROUPS, SATURABLE, DISCARD_OLDEST_POLICY) {
    occupy();
    struct job *evicted = member(new_group(), new_job());
    struct job *newest = member(new_group(), new_job());
    assert_ok(execute(evicted));
    fill(CAPACITY - 1);
    hold_workers(PEAK - FRONT);
    assert_ok(execute(newest));
    assert_int_equal(pool_group_wait(pool, evicted->group, 0), ECANCELED);
    assert_int_equal(pool_group_wait(pool, newest->group, 0), ETIMEDOUT);
    release_all();
    assert_ok(group_outcome(newest->group));
}

TEST(a_caller_run_task_is_a_member_while_it_runs, GROUPS, SATURABLE, CALLER_RUNS_POLICY) {
    saturate();
    struct job *job = member(new_group(), stoppable_job());
    struct call *caller = in_background(execute, job);
    AWAIT(job->starts == 1);
    assert_int_equal(pool_group_wait(pool, job->group, 0), ETIMEDOUT);
    pool_group_cancel(pool, job->group, true);
    assert_int_equal(group_outcome(job->group), ECANCELED);
    assert_ok(finish(caller));
}

static int add_a_member_a_hundred_times(struct job *job) {
    return job->starts < 100 ? execute_patiently(job) : 0;
}

TEST(members_may_add_members, GROUPS, ROOM >= 2 || RUNS_AT_ONCE(2)) {
    struct job *job = member(new_group(), job_doing(add_a_member_a_hundred_times, NULL));
    assert_ok(execute_patiently(job));
    assert_ok(group_outcome(job->group));
    assert_int_equal(job->runs, 100);
}

TEST(a_timer_is_a_member_from_its_scheduling, GROUPS, TIMERS) {
    struct job *job = member(new_group(), new_job());
    schedule(job, HOUR);
    assert_int_equal(pool_group_wait(pool, job->group, 0), ETIMEDOUT);
    call_off(job);
    assert_int_equal(group_outcome(job->group), ECANCELED);
}

TEST(a_series_is_one_member_until_it_ends, GROUPS, TIMERS, !MANUAL_CLOCK) {
    struct job *job = member(new_group(), new_job());
    job->series = true;
    assert_ok(record(job, pool_schedule_with_fixed_delay(pool, NULL, task_of(job), 0, 1000)));
    elapse(2000);
    AWAIT(job->runs >= 3);
    assert_int_equal(pool_group_wait(pool, job->group, BRIEFLY), ETIMEDOUT);
    pool_group_cancel(pool, job->group, false);
    assert_int_equal(group_outcome(job->group), ECANCELED);
    assert_int_equal(job->drops, 1);
}

TEST(a_series_that_fails_fails_its_group, GROUPS, TIMERS, !SERIES_OUTLIVE_FAILURE) {
    struct job *job = member(new_group(), failing_job());
    schedule_at_fixed_rate(job, 0, HOUR);
    assert_int_equal(group_outcome(job->group), EIO);
    assert_int_equal(job->drops, 1);
}

TEST(a_post_leaves_its_group_once_it_can_be_taken, GROUPS, COMPLETIONS) {
    struct job *job = member(new_group(), held_job());
    assert_ok(record(job, pool_post(pool, &job->future, task_of(job))));
    assert_int_equal(pool_group_wait(pool, job->group, 0), ETIMEDOUT);
    release(job);
    assert_ok(group_outcome(job->group));
    pool_future *done;
    assert_ok(pool_take(pool, &done, 0));
    assert_ptr_equal(done, &job->future);
}

TEST(shutdown_now_drops_members_and_neither_counts_nor_returns_them, GROUPS, QUEUES(3)) {
    occupy();
    pool_group *group = new_group();
    struct job *with_future = fill_group(group, 1);
    struct job *stranger = fill(1);
    struct job *without = member(group, new_job());
    assert_ok(execute(without));
    pool_task pending[3];
    assert_int_equal(pool_shutdown_now(pool, pending, 3), 1);
    assert_ptr_equal(job_of(&pending[0]), stranger);
    stranger->returns++;
    assert_dropped(with_future);
    assert_int_equal(without->drops, 1);
    assert_int_equal(pool_group_wait(pool, group, 0), ECANCELED);
}

TEST(a_failure_outranks_a_cancelled_member_and_a_later_cancel, GROUPS, QUEUES(2)) {
    occupy();
    pool_group *group = new_group();
    assert_ok(pool_cancel(&fill_group(group, 1)->future, false));
    assert_int_equal(group_outcome(group), ECANCELED);
    release_all();
    enqueue(member(group, failing_job()));
    assert_int_equal(group_outcome(group), EIO);
    pool_group_cancel(pool, group, true);
    assert_int_equal(group_outcome(group), EIO);
}

TEST(a_group_may_be_used_further_and_keeps_its_outcome_until_it_is_zeroed, GROUPS) {
    pool_group *group = new_group();
    assert_ok(execute_patiently(member(group, failing_job())));
    assert_int_equal(group_outcome(group), EIO);
    struct job *job = fill_group(group, 1);
    assert_int_equal(group_outcome(group), EIO);
    assert_int_equal(state_of(job), POOL_SUCCEEDED);
    pool_group_cancel(pool, group, false);
    *group = (pool_group){0};
    enqueue(job);
    assert_ok(group_outcome(group));
}

TEST(a_group_may_serve_one_pool_after_another, GROUPS) {
    pool_group *group = new_group();
    fill_group(group, 1);
    reopen_pool();
    struct job *job = fill_group(group, 1);
    assert_ok(group_outcome(group));
    assert_int_equal(job->runs, 1);
}

TEST(a_group_and_its_members_futures_may_be_freed_after_a_wait, GROUPS) {
    struct job *job = new_job();
    REPEAT (200) {
        struct {
            pool_group group;
            pool_future parts[2];
        } *request = calloc(1, sizeof *request);
        pool_task task = pool_in_group(&request->group, task_of(job));
        for (int i = 0; i < 2; i++)
            assert_ok(record(job, pool_try_submit(pool, &request->parts[i], task, HOUR)));
        assert_ok(record(job, pool_try_execute(pool, task, HOUR)));
        jitter(round, 20000);
        assert_ok(group_outcome(&request->group));
        free(request);
    }
}

TEST(destroy_waits_for_a_call_that_waits_for_a_group, GROUPS) {
    struct job *job = start(member(new_group(), held_job()));
    struct call *waiter = blocked_in(await_its_group, job);
    struct call *destroyer = blocked_in(destroy, NULL);
    release(job);
    assert_ok(finish(destroyer));
    pool_is_gone();
    assert_ok(finish(waiter));
}
