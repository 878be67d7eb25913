/* Cancelling a group, by a call or by a member's failure. */
#include "support/suite.h"

TEST(cancelling_a_group_drops_its_waiting_members_and_no_other_task, GROUPS, QUEUES(4)) {
    occupy();
    pool_group *group = new_group();
    struct job *before = fill(1);
    struct job *with_future = fill_group(group, 1);
    struct job *without = member(group, new_job());
    assert_ok(execute(without));
    struct job *after = fill_group(new_group(), 1);
    pool_group_cancel(pool, group, false);
    assert_dropped(with_future);
    assert_int_equal(without->drops, 1);
    assert_int_equal(without->befores + without->afters, 0);
    assert_int_equal(STAT(queued), 2);
    assert_int_equal(STAT(dropped), 2);
    assert_int_equal(pool_group_wait(pool, group, 0), ECANCELED);
    release_all();
    assert_ok(outcome(before));
    assert_ok(group_outcome(after->group));
}

TEST(cancelling_a_group_neither_waits_for_a_running_member_nor_stops_it_unasked, GROUPS) {
    struct job *job = start(member(new_group(), held_job()));
    pool_group_cancel(pool, job->group, false);
    assert_int_equal(pool_group_wait(pool, job->group, 0), ETIMEDOUT);
    release(job);
    assert_int_equal(group_outcome(job->group), ECANCELED);
    assert_int_equal(state_of(job), POOL_SUCCEEDED);
    assert_false(job->stopped);
}

TEST(an_interrupt_stops_all_running_members_and_their_failures_come_too_late, GROUPS) {
    struct job *job = member(new_group(), stoppable_job());
    REPEAT (ABREAST)
        assert_ok(round == 0 ? submit_patiently(job) : execute_patiently(job));
    AWAIT(job->starts == ABREAST);
    pool_group_cancel(pool, job->group, false);
    pool_group_cancel(pool, job->group, true);
    assert_int_equal(group_outcome(job->group), ECANCELED);
    assert_int_equal(state_of(job), POOL_FAILED);
    assert_ok(outcome(enqueue(job = new_job())));
    assert_false(job->stopped);
}

static int free_the_workers_and_see_the_rest_end(struct job *job) {
    release_all();
    FOR_EACH (other, job + 1, BACKLOG - 1)
        assert_int_equal(outcome(other), ECANCELED);
    return 0;
}

TEST(no_member_starts_once_another_has_been_dropped, GROUPS, QUEUES(2)) {
    occupy();
    pool_group *group = new_group();
    struct job *members = fill_group(group, BACKLOG);
    members->on_drop = free_the_workers_and_see_the_rest_end;
    pool_group_cancel(pool, group, false);
    assert_int_equal(group_outcome(group), ECANCELED);
    FOR_EACH (job, members, BACKLOG)
        assert_dropped(job);
}

TEST(no_member_starts_once_another_has_been_asked_to_stop, GROUPS, QUEUES(2)) {
    hold_workers(FRONT - 1);
    pool_group *group = new_group();
    start(member(group, stoppable_job()));
    struct job *waiting = fill_group(group, BACKLOG);
    pool_group_cancel(pool, group, true);
    assert_int_equal(group_outcome(group), ECANCELED);
    FOR_EACH (job, waiting, BACKLOG)
        assert_dropped(job);
}

TEST(a_cancelled_group_refuses_members, GROUPS) {
    struct job *job = member(new_group(), new_job());
    pool_group_cancel(pool, job->group, false);
    assert_int_equal(execute(job), ECANCELED);
    assert_int_equal(submit(job), ECANCELED);
    assert_int_equal(execute_patiently(job), ECANCELED);
    assert_int_equal(submit_patiently(job), ECANCELED);
    if (COMPLETIONS)
        assert_int_equal(pool_post(pool, &job->future, task_of(job)), ECANCELED);
    if (TIMERS)
        assert_int_equal(pool_schedule(pool, NULL, task_of(job), HOUR), ECANCELED);
    assert_untouched(job);
    assert_int_equal(STAT(rejected), 4 + COMPLETIONS + TIMERS);
    assert_int_equal(STAT(accepted) + STAT(saturated), 0);
    assert_int_equal(group_outcome(job->group), ECANCELED);
}

TEST(invoke_drops_a_task_that_its_group_refuses, GROUPS) {
    struct job *job = member(new_group(), new_job());
    pool_group_cancel(pool, job->group, false);
    job->taken++;
    assert_int_equal(pool_invoke(pool, &job->future, task_of(job)), ECANCELED);
    assert_dropped(job);
    assert_int_equal(STAT(dropped), 1);
    assert_int_equal(STAT(rejected), 0);
}

TEST(a_batch_stops_at_a_task_that_its_group_refuses, GROUPS) {
    struct job *jobs = new_jobs(3);
    pool_group_cancel(pool, member(new_group(), &jobs[1])->group, false);
    pool_task tasks[] = {task_of(&jobs[0]), task_of(&jobs[1]), task_of(&jobs[2])};
    size_t accepted;
    assert_int_equal(pool_execute_all(pool, tasks, 3, &accepted), ECANCELED);
    assert_int_equal(accepted, 1);
    FOR_EACH (job, jobs, 3)
        record(job, 0);
    pool_future futures[2];
    assert_int_equal(pool_invoke_all(pool, futures, tasks + 1, 2, HOUR), ECANCELED);
    assert_int_equal(jobs[1].drops + jobs[2].drops, 2);
}

TEST(submitters_that_wait_for_room_wake_when_their_group_is_cancelled, GROUPS, SATURABLE) {
    saturate();
    struct job *job = member(new_group(), new_job());
    struct call *stranger = blocked_in(submit_patiently, member(new_group(), new_job()));
    struct call *first = blocked_in(submit_patiently, job);
    struct call *second = blocked_in(BLOCK_POLICY ? execute : execute_patiently, job);
    pool_group_cancel(pool, job->group, false);
    assert_int_equal(finish(first), ECANCELED);
    assert_int_equal(finish(second), ECANCELED);
    assert_untouched(job);
    assert_blocked(stranger);
    release_all();
    assert_ok(finish(stranger));
}

TEST(cancelling_a_group_makes_room_for_others, GROUPS, SATURABLE, QUEUES(1)) {
    occupy();
    pool_group *group = new_group();
    fill_group(group, CAPACITY);
    hold_workers(PEAK - FRONT);
    struct call *producer = blocked_in(submit_patiently, new_job());
    pool_group_cancel(pool, group, false);
    assert_ok(finish(producer));
}

static int cancel_its_group(struct job *job) {
    pool_group_cancel(pool, job->group, true);
    return 0;
}

TEST(a_group_cancelled_in_on_saturated_refuses_the_task, GROUPS, HAS_ON_SATURATED, SATURABLE) {
    saturate();
    set_probe(SATURATED, cancel_its_group);
    struct job *job = member(new_group(), new_job());
    assert_int_equal(submit(job), ECANCELED);
    assert_untouched(job);
}

TEST(a_member_and_a_members_drop_may_cancel_the_group, GROUPS, QUEUES(2)) {
    hold_workers(FRONT - 1);
    struct job *canceller = member(new_group(), job_doing(cancel_its_group, NULL));
    canceller->held = true;
    start(canceller);
    struct job *waiting = fill_group(canceller->group, BACKLOG);
    FOR_EACH (job, waiting, BACKLOG)
        job->on_drop = cancel_its_group;
    release(canceller);
    assert_int_equal(group_outcome(canceller->group), ECANCELED);
    assert_true(canceller->stopped);
    FOR_EACH (job, waiting, BACKLOG)
        assert_dropped(job);
}

static int cancel_its_group_from_a_shallow_stack(struct job *job) {
    int *depth = job->data;
    assert_true(++*depth <= 16);
    pool_group_cancel(pool, job->group, false);
    return --*depth;
}

TEST(drops_that_cancel_their_own_group_do_not_nest_without_end, GROUPS, QUEUES(500)) {
    occupy();
    struct job *job = member(new_group(), job_doing(NULL, &(int){0}));
    job->on_drop = cancel_its_group_from_a_shallow_stack;
    REPEAT (500)
        assert_ok(execute(job));
    pool_group_cancel(pool, job->group, false);
    assert_int_equal(job->drops, 500);
}

/* In each pool the first task to wait has the same place in the queue. */
TEST(a_group_that_has_served_another_pool_drops_no_stranger, GROUPS, QUEUES(2)) {
    pool_group *group = new_group();
    occupy();
    assert_ok(execute(member(group, new_job())));
    reopen_pool();

    occupy();
    struct job *stranger = new_job();
    struct job *job = member(group, new_job());
    assert_ok(execute(stranger));
    assert_ok(execute(job));
    pool_group_cancel(pool, group, false);
    assert_int_equal(job->drops, 1);
    assert_int_equal(stranger->drops, 0);
}

TEST(a_cancelled_groups_post_is_delivered_with_no_drop, GROUPS, COMPLETIONS, QUEUES(1)) {
    occupy();
    struct job *job = member(new_group(), new_job());
    assert_ok(pool_post(pool, &job->future, task_of(job)));
    pool_group_cancel(pool, job->group, false);
    pool_future *done;
    assert_ok(pool_take(pool, &done, 0));
    assert_ptr_equal(done, &job->future);
    assert_untouched(job);
}

TEST(cancelling_a_group_ends_a_distant_timer_and_a_series_in_mid_run, GROUPS, HOLDS_TIMERS(2)) {
    pool_group *group = new_group();
    struct job *timer = member(group, new_job());
    struct job *series = member(group, held_job());
    schedule(timer, HOUR);
    schedule_at_fixed_rate(series, 0, HOUR);
    AWAIT(series->starts == 1);
    pool_group_cancel(pool, group, false);
    assert_dropped(timer);
    release(series);
    assert_int_equal(group_outcome(group), ECANCELED);
    assert_int_equal(state_of(series), POOL_CANCELLED);
}

TEST(without_cancel_on_failure_a_failure_stops_no_one, GROUPS) {
    pool_group *group = new_group();
    assert_int_equal(outcome(enqueue(member(group, failing_job()))), EIO);
    struct job *job = fill_group(group, 1);
    assert_ok(outcome(job));
    assert_false(job->stopped);
}

TEST(cancel_on_failure_interrupts_the_other_members, GROUPS, RUNS_AT_ONCE(2)) {
    pool_group *group = new_group();
    group->cancel_on_failure = true;
    assert_ok(outcome(fill_group(group, 1)));
    struct job *sleeper = start(member(group, stoppable_job()));
    assert_ok(execute_patiently(member(group, failing_job())));
    assert_int_equal(group_outcome(group), EIO);
    assert_true(sleeper->stopped);
}

TEST(cancel_on_failure_acts_before_the_failed_future_is_done, GROUPS, QUEUES(2)) {
    hold_workers(FRONT - 1);
    pool_group *group = new_group();
    group->cancel_on_failure = true;
    struct job *failing = member(group, failing_job());
    failing->held = true;
    start(failing);
    struct job *waiting = fill_group(group, BACKLOG);
    release(failing);
    assert_int_equal(outcome(failing), EIO);
    assert_int_equal(submit(member(group, new_job())), ECANCELED);
    assert_int_equal(group_outcome(group), EIO);
    FOR_EACH (job, waiting, BACKLOG)
        assert_dropped(job);
}

TEST(a_cancelled_member_does_not_set_off_cancel_on_failure, GROUPS, QUEUES(2)) {
    occupy();
    pool_group *group = new_group();
    group->cancel_on_failure = true;
    struct job *jobs = fill_group(group, 2);
    assert_ok(pool_cancel(&jobs[0].future, true));
    release_all();
    assert_int_equal(group_outcome(group), ECANCELED);
    assert_int_equal(state_of(&jobs[1]), POOL_SUCCEEDED);
}
