/* A lane's tasks against the pool's capacity and the lane's own. */
#include "support/suite.h"

/* Returns its running task. One more waits. */
static struct job *fill_a_lane_of_two(void) {
    struct job *head = start(on_lane(new_lane(1, 2), held_job()));
    fill_lane(head->lane, 1);
    return head;
}

/* Returns its running task. */
static struct job *fill_the_pool_from_one_lane(void) {
    struct job *head = start(on_lane(new_lane(1, 0), held_job()));
    fill_lane(head->lane, CAPACITY);
    return head;
}

static void assert_the_policy_applies(struct job *head) {
    struct job *job = on_lane(head->lane, new_job());
    int queued = STAT(queued);
    assert_times_out(pool_try_execute(pool, task_of(job), timeout), EAGAIN);
    assert_times_out(post_in_order(job, timeout), EAGAIN);
    assert_untouched(job);
    assert_int_equal(STAT(saturated), 0);
    if (BLOCK_POLICY) {
        struct call *producer = blocked_in(submit, job);
        assert_int_equal(STAT(queued), queued);
        release(head);
        assert_ok(finish(producer));
        assert_ok(outcome(job));
        assert_true(job->worker >= 0);
    } else {
        assert_int_equal(submit(job), ABORT_POLICY ? EAGAIN : 0);
        assert_int_equal(state_of(job), POOL_CANCELLED);
        assert_int_equal(job->drops, DISCARD_POLICY);
        assert_int_equal(STAT(queued), queued);
    }
    assert_int_equal(STAT(saturated), 1);
    assert_int_equal(job->saturations, HAS_ON_SATURATED);
}

TEST(the_policy_applies_at_a_lanes_own_capacity, LANES, QUEUES(2)) {
    assert_the_policy_applies(fill_a_lane_of_two());
}

TEST(the_policy_applies_when_a_lane_has_filled_the_pool, LANES, SATURABLE, !HANDOFF_QUEUE) {
    assert_the_policy_applies(fill_the_pool_from_one_lane());
}

TEST(with_no_queue_tasks_that_wait_for_their_lane_take_no_place, LANES, HANDOFF_QUEUE, SATURABLE) {
    struct job *head = start(on_lane(new_lane(1, 0), held_job()));
    struct job *first = new_jobs(20);
    FOR_EACH (job, first, 20)
        assert_ok(submit(on_lane(head->lane, job)));
    hold_workers(MAX - 1);
    assert_int_equal(STAT(saturated), 0);
    release(head);
    assert_ran_in_order(first, 20);
}

TEST(a_lane_that_fills_the_pool_leaves_idle_workers_to_others, LANES, SATURABLE, CORE == MAX,
    MAX > 1, PRESTART) {
    fill_the_pool_from_one_lane();
    assert_int_equal(STAT(queued), CAPACITY);
    struct job *plain = new_job();
    assert_ok(record(plain, pool_try_submit(pool, &plain->future, task_of(plain), 0)));
    assert_ok(outcome(plain));
    struct job *other = on_lane(new_lane(1, 0), new_job());
    assert_ok(record(other, pool_try_submit(pool, &other->future, task_of(other), 0)));
    assert_ok(outcome(other));
}

TEST(plain_tasks_and_those_of_lanes_share_the_capacity, LANES, SATURABLE, QUEUES(2)) {
    occupy();
    fill(1);
    fill_lane(new_lane(1, 0), CAPACITY - 1);
    hold_workers(PEAK - FRONT);
    assert_int_equal(pool_try_execute(pool, task_of(new_job()), 0), EAGAIN);
    assert_int_equal(post_in_order(on_lane(new_lane(1, 0), new_job()), 0), EAGAIN);
    assert_int_equal(STAT(queued), CAPACITY);
}

TEST(a_wide_lane_alone_can_use_every_worker_and_place, LANES, SATURABLE) {
    struct job *job = on_lane(new_lane(THREAD_LIMIT + CAPACITY, 0), held_job());
    REPEAT (FRONT) {
        assert_ok(execute(job));
        AWAIT(job->starts == round + 1);
    }
    REPEAT (CAPACITY + PEAK - FRONT)
        assert_ok(record(job, pool_try_execute(pool, task_of(job), 0)));
    AWAIT(job->starts == PEAK);
    assert_int_equal(pool_try_execute(pool, task_of(job), 0), EAGAIN);
}

TEST(a_full_lane_holds_up_no_other_task, LANES, QUEUES(3), RUNS_AT_ONCE(2)) {
    struct job *head = fill_a_lane_of_two();
    struct call *producer = blocked_in(submit_patiently, on_lane(head->lane, new_job()));
    assert_ok(outcome(fill(1)));
    assert_ok(outcome(fill_lane(new_lane(1, 2), 1)));
    release(head);
    assert_ok(finish(producer));
}

TEST(a_task_has_left_its_lane_by_the_time_its_future_is_done, LANES) {
    struct job *job = on_lane(new_lane(1, 1), new_job());
    REPEAT (200) {
        assert_ok(submit(job));
        AWAIT(state_of(job) == POOL_SUCCEEDED);
    }
    assert_int_equal(STAT(saturated), 0);
}

TEST(cancelling_a_waiting_task_frees_its_place_on_the_lane, LANES, QUEUES(2)) {
    struct job *head = fill_a_lane_of_two();
    struct call *producer = blocked_in(submit_patiently, on_lane(head->lane, new_job()));
    assert_ok(pool_cancel(&head[1].future, false));
    assert_dropped(&head[1]);
    assert_ok(finish(producer));
    assert_int_equal(STAT(queued), 1);
}

TEST(cancelling_a_waiting_task_frees_its_place_in_the_pool, LANES, SATURABLE, !HANDOFF_QUEUE) {
    struct job *head = fill_the_pool_from_one_lane();
    struct call *producer = blocked_in(submit_patiently, on_lane(head->lane, new_job()));
    assert_ok(pool_cancel(&head[CAPACITY].future, false));
    assert_ok(finish(producer));
}

static int execute_fifty_patiently(struct job *job) {
    REPEAT (50)
        assert_ok(execute_patiently(job));
    return 0;
}

TEST(every_submitter_gets_through_both_limits, LANES) {
    pool_lane *narrow = new_lane(1, 1);
    pool_lane *lanes[] = {narrow, narrow, narrow, new_lane(2, 3), new_lane(1, 0), NULL};
    struct call *producers[6];
    REPEAT (6)
        producers[round] = in_background(execute_fifty_patiently, on_lane(lanes[round], new_job()));
    REPEAT (6)
        finish(producers[round]);
    assert_ok(await_idle(NULL));
    assert_int_equal(STAT(completed), 300);
}

TEST(
    a_submitter_that_waits_for_a_lane_wakes_when_its_group_is_cancelled, LANES, GROUPS, QUEUES(2)) {
    struct job *job = member(new_group(), on_lane(fill_a_lane_of_two()->lane, new_job()));
    struct call *producer = blocked_in(submit_patiently, job);
    pool_group_cancel(pool, job->group, false);
    assert_int_equal(finish(producer), ECANCELED);
}

TEST(a_submitter_that_waits_for_a_lane_wakes_at_its_groups_time_limit, LANES, GROUPS, QUEUES(2),
    !MANUAL_CLOCK) {
    pool_group *group = new_group();
    group->time_limit = 10 * BRIEFLY;
    pool_lane *lane = fill_a_lane_of_two()->lane;
    struct job *job = member(group, on_lane(lane, new_job()));
    struct call *producer = blocked_in(submit_patiently, job);
    fill_group(group, 1);
    assert_int_equal(finish(producer), ECANCELED);
    assert_int_equal(submit_patiently(job), ECANCELED);
}

/* Each began to wait while the lane had a turn to give, so an idle worker would have done. */
TEST(submitters_that_waited_put_no_more_than_the_capacity_behind_a_lane, LANES, SATURABLE,
    QUEUES(1), PEAK > 1, CAPACITY <= 16) {
    enum { MOST = 18 };
    struct crowd crowd = saturate();
    pool_lane *lane = new_lane(1, 0);
    struct call *calls[MOST];
    int count = LESSER(CAPACITY + 2, MOST);
    for (int i = 0; i < count; i++)
        calls[i] = blocked_in(submit_patiently, on_lane(lane, held_job()));
    FOR_EACH (job, crowd.running, FRONT)
        release(job);
    FOR_EACH (job, crowd.extra, PEAK - FRONT)
        release(job);
    AWAIT(STAT(completed) == PEAK + CAPACITY && STAT(active) == 1 && STAT(queued) >= CAPACITY);
    let_time_pass(BRIEFLY);
    assert_int_equal(STAT(queued), CAPACITY);
    release_all();
    for (int i = 0; i < count; i++)
        assert_ok(finish(calls[i]));
}
