/* The order and width of a lane, and how it shares the workers. */
#include "support/suite.h"

/* Plain, so that ThreadSanitizer sees whether each task follows the one before. */
static int lane_position;

static int step_along_the_lane(struct job *job) {
    assert_int_equal(job->value, lane_position);
    jitter(job->value, 2000);
    lane_position++;
    return 0;
}

TEST(a_zeroed_lane_runs_its_tasks_in_order_and_each_sees_the_one_before, LANES) {
    pool_lane *lane = new_lane(0, 0);
    lane_position = 0;
    REPEAT (500) {
        struct job *job = on_lane(lane, job_doing(step_along_the_lane, NULL));
        job->value = round;
        assert_ok(round % 3 ? execute_patiently(job) : submit_patiently(job));
        jitter(round, 4000);
    }
    assert_ok(drain_lane(lane));
    assert_int_equal(lane_position, 500);
}

TEST(a_batch_keeps_the_order_of_each_lane, LANES, QUEUES(6)) {
    pool_lane *lanes[] = {new_lane(1, 0), new_lane(1, 0), NULL};
    struct job *jobs = new_jobs(6);
    pool_task tasks[6];
    occupy();
    REPEAT (6) {
        jobs[round].held = round < 2;
        tasks[round] = task_of(on_lane(lanes[round % 3], &jobs[round]));
        record(&jobs[round], 0);
    }
    assert_ok(pool_execute_all(pool, tasks, 6, NULL));
    assert_int_equal(pool_lane_await_idle(pool, lanes[1], 0), ETIMEDOUT);
    release_all();
    assert_ok(await_idle(NULL));
    assert_true(jobs[0].turn < jobs[3].turn && jobs[1].turn < jobs[4].turn);
}

TEST(a_lane_runs_as_many_tasks_at_once_as_it_is_wide, LANES, RUNS_AT_ONCE(3), QUEUES(4)) {
    pool_lane *lane = new_lane(2, 0);
    struct job *jobs = new_jobs(4);
    FOR_EACH (job, jobs, 4) {
        job->held = true;
        enqueue(on_lane(lane, job));
    }
    AWAIT(jobs[0].starts + jobs[1].starts == 2);
    assert_ok(outcome(enqueue(new_job())));
    await_workers_asleep();
    assert_int_equal(jobs[2].starts + jobs[3].starts, 0);
    assert_int_equal(STAT(queued), 2);
    release(&jobs[1]);
    AWAIT(jobs[2].starts == 1);
    await_workers_asleep();
    assert_int_equal(jobs[3].starts, 0);
}

TEST(a_wide_lane_goes_to_a_sole_free_worker_in_order, LANES, QUEUES(2)) {
    struct job *running = occupy();
    struct job *jobs = fill_lane(new_lane(3, 0), BACKLOG);
    release(running);
    assert_ran_in_order(jobs, BACKLOG);
}

TEST(a_task_that_waits_for_its_lane_holds_no_worker_and_starts_none, LANES, QUEUES(2)) {
    struct job *head = start(on_lane(new_lane(1, 0), held_job()));
    long threads = threads_started();
    struct job *waiting = fill_lane(head->lane, BACKLOG - 1);
    assert_int_equal(threads_started(), threads);
    assert_int_equal(STAT(active), 1);
    assert_int_equal(STAT(queued), BACKLOG - 1);
    hold_workers(FRONT - 1);
    assert_int_equal(state_of(waiting), POOL_PENDING);
    release(head);
    assert_ran_in_order(waiting, BACKLOG - 1);
}

TEST(separate_lanes_run_side_by_side, LANES, RUNS_AT_ONCE(2)) {
    struct job *job = held_job();
    REPEAT (ABREAST)
        assert_ok(execute_patiently(on_lane(new_lane(1, 0), job)));
    AWAIT(job->starts == ABREAST);
}

TEST(a_turn_that_a_cancel_frees_reaches_a_worker, LANES, QUEUES(2)) {
    struct job *running = occupy();
    struct job *jobs = fill_lane(new_lane(1, 0), 2);
    assert_ok(pool_cancel(&jobs[0].future, false));
    release(running);
    assert_ok(outcome(&jobs[1]));
}

static int refill_until_the_others_have_run(struct job *job) {
    return job[1].runs + job[2].runs < 2 ? execute(job) : 0;
}

TEST(a_lane_that_never_empties_starves_neither_lanes_nor_plain_tasks, LANES, QUEUES(4)) {
    hold_workers(FRONT - 1);
    struct job *hog = on_lane(new_lane(1, 0), job_doing(refill_until_the_others_have_run, NULL));
    struct job *others = new_jobs(2);
    assert_ok(execute(hog));
    AWAIT(hog->runs > 2);
    enqueue(&others[0]);
    enqueue(on_lane(new_lane(1, 0), &others[1]));
    assert_ok(drain_lane(hog->lane));
    assert_int_equal(others[0].runs + others[1].runs, 2);
}

TEST(plain_tasks_that_never_end_starve_no_lane, LANES, QUEUES(4)) {
    hold_workers(FRONT - 1);
    struct job *hog = job_doing(refill_until_the_others_have_run, NULL);
    struct job *others = new_jobs(2);
    pool_lane *lane = new_lane(1, 0);
    assert_ok(execute(hog));
    AWAIT(hog->runs > 2);
    FOR_EACH (job, others, 2)
        enqueue(on_lane(lane, job));
    assert_ok(drain_lane(lane));
}

static int check_that_the_next_waits(struct job *job) {
    assert_true(job->value > 0 || job[1].starts == 0);
    return 0;
}

TEST(a_turn_covers_the_hooks_and_a_failure_does_not_stop_the_lane, LANES, QUEUES(1)) {
    set_probe(FAILURE, check_that_the_next_waits);
    set_probe(AFTER, check_that_the_next_waits);
    struct job *failing = on_lane(new_lane(1, 0), failing_job());
    struct job *following = on_lane(failing->lane, new_job());
    enqueue(failing);
    assert_ok(outcome(enqueue(following)));
    assert_int_equal(state_of(failing), POOL_FAILED);
    assert_int_equal(failing->befores + following->befores, 2 * HAS_BEFORE_TASK);
    assert_int_equal(failing->failures, HAS_ON_FAILURE);
    assert_int_equal(failing->afters + following->afters, 2 * HAS_AFTER_TASK);
}

TEST(cancel_on_failure_acts_before_the_failed_task_leaves_its_lane, LANES, GROUPS, QUEUES(3)) {
    pool_group *group = new_group();
    group->cancel_on_failure = true;
    struct job *failing = member(group, on_lane(new_lane(1, 0), failing_job()));
    failing->held = true;
    start(failing);
    struct job *doomed = enqueue(member(group, on_lane(failing->lane, new_job())));
    struct job *stranger = fill_lane(failing->lane, 1);
    release(failing);
    assert_ok(outcome(stranger));
    assert_dropped(doomed);
    assert_int_equal(group_outcome(group), EIO);
}

TEST(a_higher_core_size_starts_workers_for_tasks_whose_turn_has_come, LANES, RESIZABLE, QUEUES(3)) {
    occupy();
    struct job *job = on_lane(new_lane(2, 0), held_job());
    REPEAT (3)
        assert_ok(execute(job));
    assert_ok(pool_resize(pool, FRONT + 3, FRONT + 3));
    AWAIT(job->starts == 2);
    await_workers_asleep();
    assert_int_equal(job->starts, 2);
}

TEST(a_higher_core_size_starts_no_worker_for_a_serial_lane, LANES, RESIZABLE, QUEUES(8)) {
    struct job *head = start(on_lane(new_lane(1, 0), held_job()));
    fill_lane(head->lane, 8);
    long started = threads_started();
    assert_ok(pool_resize(pool, FRONT + 200, FRONT + 200));
    assert_int_equal(threads_started(), started);
    release(head);
    assert_ok(drain_lane(head->lane));
    assert_true(threads_started() <= started + 1);
}

TEST(a_lane_outlives_the_workers_that_a_resize_sends_away, LANES, RESIZABLE, RUNS_AT_ONCE(2),
    QUEUES(2)) {
    struct job *other = hold_workers(1);
    struct job *head = start(on_lane(new_lane(1, 0), held_job()));
    struct job *waiting = fill_lane(head->lane, 2);
    release(other);
    assert_ok(pool_resize(pool, 1, 1));
    release(head);
    assert_ran_in_order(waiting, 2);
}

static int wait_for_the_next_on_the_lane(struct job *job) {
    release_all();
    return outcome(job + 1);
}

TEST(the_drop_of_a_cancelled_task_does_not_hold_up_its_lane, LANES, QUEUES(2)) {
    occupy();
    struct job *jobs = fill_lane(new_lane(1, 0), 2);
    jobs[0].on_drop = wait_for_the_next_on_the_lane;
    assert_ok(pool_cancel(&jobs[0].future, false));
    assert_int_equal(state_of(&jobs[1]), POOL_SUCCEEDED);
}

TEST(a_lane_keeps_its_order_and_its_next_task_competes_by_priority, LANES, PRIORITY_QUEUE,
    QUEUES(3)) {
    struct job *running = occupy();
    pool_lane *lane = new_lane(2, 0);
    struct job *first = new_jobs(3);
    first[0].priority = 5;
    first[1].priority = 1;
    first[2].priority = 9;
    enqueue(on_lane(lane, &first[1]));
    enqueue(on_lane(lane, &first[2]));
    enqueue(&first[0]);
    release(running);
    assert_ran_in_order(first, 3);
}
