/* Tasks that wait for room on their own lane. */
#include "support/suite.h"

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

/* Its task, once released, tries a new job on the same lane. */
static struct job *job_that_tries(pool_lane *lane) {
    return on_lane(lane, job_doing(try_the_other_job_for_ever, on_lane(lane, new_job())));
}

TEST(a_task_that_would_wait_for_its_own_place_is_told_of_the_deadlock, LANES) {
    pool_lane *lane = new_lane(2, 1);
    struct job *head = job_that_tries(lane);
    release(head);
    assert_int_equal(result_of(head), EDEADLK);
}

TEST(a_task_that_would_wait_for_those_behind_it_is_told_of_the_deadlock, LANES, QUEUES(1)) {
    pool_lane *lane = new_lane(1, 2);
    struct job *head = job_that_tries(lane);
    start(head);
    fill_lane(lane, 1);
    release(head);
    assert_ok(outcome(head));
    assert_int_equal(head->future.result.work, EDEADLK);
}

TEST(a_task_whose_lane_has_filled_the_pool_is_told_of_the_deadlock, LANES, SATURABLE, QUEUES(1)) {
    struct job *head = start(job_that_tries(new_lane(1, 0)));
    fill_lane(head->lane, CAPACITY);
    release(head);
    assert_ok(outcome(head));
    assert_int_equal(head->future.result.work, EDEADLK);
}

TEST(a_post_that_holds_up_the_taking_of_others_is_told_of_the_deadlock, LANES, RUNS_AT_ONCE(2)) {
    pool_lane *lane = new_lane(2, 2);
    struct job *head = job_that_tries(lane);
    struct job *later = on_lane(lane, new_job());
    assert_ok(post_in_order(head, POOL_FOREVER));
    assert_ok(post_in_order(later, POOL_FOREVER));
    assert_ok(outcome(later));
    release(head);
    assert_int_equal(take_in_order(lane)->future.result.work, EDEADLK);
}

static void let_it_fall_asleep(struct job *job) {
    AWAIT(job->starts == 1);
    release(job);
    await_workers_asleep();
    assert_int_equal(state_of(job), POOL_RUNNING);
}

TEST(of_two_tasks_that_wait_for_each_others_place_the_second_is_told_of_the_deadlock, LANES,
    RUNS_AT_ONCE(2), QUEUES(1)) {
    pool_lane *lane = new_lane(2, 2);
    struct job *first = start(job_that_tries(lane));
    struct job *second = start(job_that_tries(lane));
    let_it_fall_asleep(first);
    release(second);
    assert_ok(outcome(first));
    assert_ok(outcome(second));
    assert_ok(first->future.result.work);
    assert_int_equal(second->future.result.work, EDEADLK);
}

TEST(a_sleeping_post_is_told_of_the_deadlock_when_the_one_behind_it_ends, LANES, RUNS_AT_ONCE(2)) {
    pool_lane *lane = new_lane(2, 2);
    struct job *head = job_that_tries(lane);
    struct job *later = on_lane(lane, held_job());
    assert_ok(post_in_order(head, POOL_FOREVER));
    assert_ok(post_in_order(later, POOL_FOREVER));
    let_it_fall_asleep(head);
    release(later);
    assert_int_equal(take_in_order(lane)->future.result.work, EDEADLK);
}

TEST(a_sleeping_task_is_told_of_the_deadlock_when_another_takes_the_last_place, LANES,
    RUNS_AT_ONCE(2), QUEUES(2)) {
    pool_lane *lane = new_lane(1, 2);
    struct job *post = on_lane(lane, new_job());
    assert_ok(post_in_order(post, POOL_FOREVER));
    struct job *head = start(job_that_tries(lane));
    struct call *earlier = blocked_in(submit_patiently, on_lane(lane, new_job()));
    let_it_fall_asleep(head);
    assert_ptr_equal(take_in_order(lane), post);
    assert_ok(finish(earlier));
    assert_ok(outcome(head));
    assert_int_equal(head->future.result.work, EDEADLK);
}

TEST(a_post_in_the_middle_of_a_backlog_is_told_of_the_deadlock, LANES, QUEUES(3)) {
    pool_lane *lane = new_lane(1, 4);
    struct job *posts[] = {held_job(), new_job(), job_that_tries(lane), new_job()};
    REPEAT (4)
        assert_ok(post_in_order(on_lane(lane, posts[round]), POOL_FOREVER));
    release(posts[0]);
    AWAIT(posts[2]->starts == 1);
    REPEAT (2)
        assert_ptr_equal(take_in_order(lane), posts[round]);
    fill_lane(lane, 2);
    release(posts[2]);
    assert_ok(outcome(posts[2]));
    assert_int_equal(take_in_order(lane)->future.result.work, EDEADLK);
}

/* The loop's data is the job that runs it, whose gate holds the helper back. */
static int try_for_ever_with_the_helper_last(struct loop *loop, const struct piece *piece) {
    struct job *head = loop->data;
    await_pieces(loop, 2);
    if (piece->thread != head->thread)
        wait_at_gate(head);
    assert_ok(execute_patiently(&head[1]));
    return 0;
}

TEST(a_task_whose_pieces_both_wait_for_room_counts_once, LANES, HELPED_LOOPS, CORE > 2, QUEUES(2)) {
    pool_lane *lane = new_lane(2, 2);
    struct job *other = start(on_lane(lane, held_job()));
    struct loop *loop = new_loop(2, 1, try_for_ever_with_the_helper_last);
    struct job *head = loop->data = on_lane(lane, job_running(loop));
    on_lane(lane, new_job());
    start(head);
    await_pieces(loop, 2);
    await_workers_asleep();
    release(head);
    await_workers_asleep();
    release(other);
    assert_ok(outcome(head));
    assert_ok(head->future.result.work);
}

static int try_the_other_job_or_be_told(struct job *job) {
    int error = record(job->data, pool_try_execute(pool, task_of(job->data), POOL_FOREVER));
    assert_true(error == 0 || error == EDEADLK);
    return 0;
}

static int execute_many_patiently(struct job *job) {
    REPEAT (200)
        assert_ok(execute_patiently(job));
    return 0;
}

TEST(a_lane_whose_tasks_all_wait_for_room_on_it_keeps_moving, LANES, RUNS_AT_ONCE(2), QUEUES(3)) {
    pool_lane *lane = new_lane(2, 3);
    struct job *child = on_lane(lane, new_job());
    struct call *producers[3];
    REPEAT (3)
        producers[round] = in_background(
            execute_many_patiently, on_lane(lane, job_doing(try_the_other_job_or_be_told, child)));
    REPEAT (3)
        finish(producers[round]);
    assert_ok(drain_lane(lane));
    assert_int_equal(STAT(completed), 600 + child->taken);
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

TEST(a_drop_that_a_failing_task_of_the_same_full_lane_causes_is_told_of_the_deadlock, LANES, GROUPS,
    QUEUES(1)) {
    pool_lane *lane = new_lane(1, 2);
    pool_group *group = new_group();
    group->cancel_on_failure = true;
    struct job *head = member(group, on_lane(lane, failing_job()));
    head->held = true;
    start(head);
    struct job *sibling = member(group, job_that_tries(lane));
    sibling->on_drop = fail_to_wait_for_the_lane;
    release(enqueue(sibling));
    release(head);
    assert_int_equal(group_outcome(group), EIO);
    assert_dropped(sibling);
}

static int linger_in_the_drop(struct job *job) {
    wait_at_gate(job);
    return 0;
}

TEST(a_task_may_wait_for_the_place_of_one_that_is_being_dropped, LANES, MAX > 1, QUEUES(1)) {
    pool_lane *lane = new_lane(1, 2);
    struct job *head = job_that_tries(lane);
    start(head);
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
    struct job *head = job_that_tries(lane);
    release(head);
    start(head);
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
