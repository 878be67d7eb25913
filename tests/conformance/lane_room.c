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

TEST(the_policy_applies_when_a_lane_has_filled_the_pool, LANES, SATURABLE) {
    assert_the_policy_applies(fill_the_pool_from_one_lane());
}

TEST(a_lane_can_fill_the_pool_while_workers_idle, LANES, SATURABLE, CORE == MAX, PRESTART) {
    fill_the_pool_from_one_lane();
    assert_int_equal(STAT(queued), CAPACITY);
    assert_int_equal(pool_try_execute(pool, task_of(new_job()), BRIEFLY), EAGAIN);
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

TEST(cancelling_a_waiting_task_frees_its_place_in_the_pool, LANES, SATURABLE) {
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

static int submit_the_other_job(struct job *job) {
    return submit(job->data);
}

TEST(under_block_a_worker_that_meets_a_full_lane_is_told_of_the_deadlock, LANES, BLOCK_POLICY) {
    pool_lane *lane = new_lane(2, 1);
    struct job *child = on_lane(lane, new_job());
    assert_int_equal(result_of(on_lane(lane, job_doing(submit_the_other_job, child))), EDEADLK);
    assert_untouched(child);
}

static int try_the_other_job_for_ever(struct job *job) {
    wait_at_gate(job);
    return record(job->data, pool_try_execute(pool, task_of(job->data), POOL_FOREVER));
}

TEST(a_task_that_would_wait_for_its_own_place_is_told_of_the_deadlock, LANES) {
    pool_lane *lane = new_lane(2, 1);
    struct job *head = job_doing(try_the_other_job_for_ever, on_lane(lane, new_job()));
    release(head);
    assert_int_equal(result_of(on_lane(lane, head)), EDEADLK);
}

TEST(a_task_that_would_wait_for_those_behind_it_is_told_of_the_deadlock, LANES, QUEUES(1)) {
    pool_lane *lane = new_lane(1, 2);
    struct job *head = job_doing(try_the_other_job_for_ever, on_lane(lane, new_job()));
    start(on_lane(lane, head));
    fill_lane(lane, 1);
    release(head);
    assert_ok(outcome(head));
    assert_int_equal(head->future.result.work, EDEADLK);
}

TEST(a_post_that_holds_up_the_taking_of_others_is_told_of_the_deadlock, LANES, RUNS_AT_ONCE(2)) {
    pool_lane *lane = new_lane(2, 2);
    struct job *head = job_doing(try_the_other_job_for_ever, on_lane(lane, new_job()));
    struct job *later = on_lane(lane, new_job());
    assert_ok(post_in_order(on_lane(lane, head), POOL_FOREVER));
    assert_ok(post_in_order(later, POOL_FOREVER));
    assert_ok(outcome(later));
    release(head);
    assert_int_equal(take_in_order(lane)->future.result.work, EDEADLK);
}

static int cancel_the_other_job(struct job *job) {
    wait_at_gate(job);
    return pool_cancel(&((struct job *)job->data)->future, false);
}

static int fail_to_wait_for_the_lane(struct job *job) {
    assert_int_equal(try_the_other_job_for_ever(job), EDEADLK);
    return 0;
}

TEST(a_drop_inside_a_task_of_the_same_full_lane_is_told_of_the_deadlock, LANES, QUEUES(1)) {
    pool_lane *lane = new_lane(1, 2);
    struct job *head = start(on_lane(lane, job_doing(cancel_the_other_job, new_job())));
    struct job *sibling = enqueue(on_lane(lane, head->data));
    sibling->data = on_lane(lane, new_job());
    sibling->on_drop = fail_to_wait_for_the_lane;
    release(sibling);
    release(head);
    assert_ok(outcome(head));
    assert_dropped(sibling);
}

static int linger_in_the_drop(struct job *job) {
    wait_at_gate(job);
    return 0;
}

TEST(a_task_may_wait_for_the_place_of_one_that_is_being_dropped, LANES, MAX > 1, QUEUES(1)) {
    pool_lane *lane = new_lane(1, 2);
    struct job *head = job_doing(try_the_other_job_for_ever, on_lane(lane, new_job()));
    start(on_lane(lane, head));
    struct job *sibling = fill_lane(lane, 1);
    sibling->on_drop = linger_in_the_drop;
    struct job *canceller = job_doing(NULL, sibling);
    release(canceller);
    struct call *cancel = blocked_in(cancel_the_other_job, canceller);
    release(head);
    await_workers_asleep();
    release(sibling);
    assert_ok(finish(cancel));
    assert_ok(outcome(head));
    assert_ok(head->future.result.work);
}

TEST(a_task_may_wait_for_the_place_of_a_post_that_is_done, LANES, RUNS_AT_ONCE(2), QUEUES(1)) {
    pool_lane *lane = new_lane(1, 2);
    struct job *post = on_lane(lane, new_job());
    assert_ok(post_in_order(post, POOL_FOREVER));
    struct job *head = job_doing(try_the_other_job_for_ever, on_lane(lane, new_job()));
    release(head);
    start(on_lane(lane, head));
    await_workers_asleep();
    assert_ptr_equal(take_in_order(lane), post);
    assert_ok(outcome(head));
    assert_ok(head->future.result.work);
}

TEST(
    under_block_a_worker_of_a_full_pool_does_not_run_a_lanes_task, LANES, BLOCK_POLICY, SATURABLE) {
    struct job *parent = saturate().running;
    parent->body = submit_the_other_job;
    parent->data = on_lane(new_lane(1, 0), new_job());
    release(parent);
    assert_ok(outcome(parent));
    assert_int_equal(parent->future.result.work, EDEADLK);
    assert_untouched(parent->data);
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
