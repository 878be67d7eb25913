/* Closing a lane, waiting for it, freeing it, and shutting down under it. */
#include "support/suite.h"

TEST(a_closed_lane_refuses_tasks_and_finishes_those_it_has, LANES, QUEUES(1)) {
    struct job *head = start(on_lane(new_lane(1, 0), held_job()));
    struct job *waiting = fill_lane(head->lane, 1);
    pool_lane_close(pool, head->lane);
    pool_lane_close(pool, head->lane);
    struct job *late = on_lane(head->lane, new_job());
    assert_int_equal(submit(late), ESHUTDOWN);
    assert_int_equal(execute_patiently(late), ESHUTDOWN);
    assert_int_equal(post_in_order(late, 0), ESHUTDOWN);
    assert_untouched(late);
    assert_int_equal(STAT(rejected), 3);
    release(head);
    assert_ok(outcome(waiting));
    assert_ok(outcome(fill_lane(new_lane(1, 0), 1)));
    *late->lane = (pool_lane){0};
    assert_ok(outcome(enqueue(late)));
}

TEST(closing_a_lane_or_the_pool_wakes_those_who_wait_for_the_lanes_room, LANES) {
    REPEAT (2) {
        pool_lane *lane = start(on_lane(new_lane(1, 1), held_job()))->lane;
        struct job *job = on_lane(lane, new_job());
        struct call *first = blocked_in(submit_patiently, job);
        struct call *second = blocked_in(BLOCK_POLICY ? execute : execute_patiently, job);
        if (round == 0)
            pool_lane_close(pool, lane);
        else
            pool_shutdown(pool);
        assert_int_equal(finish(first), ESHUTDOWN);
        assert_int_equal(finish(second), ESHUTDOWN);
        assert_untouched(job);
        reopen_pool();
    }
}

TEST(closing_a_lane_wakes_its_submitters_who_wait_for_the_pools_room, LANES, SATURABLE) {
    saturate();
    struct call *stranger = blocked_in(submit_patiently, on_lane(new_lane(1, 0), new_job()));
    struct job *job = on_lane(new_lane(1, 0), new_job());
    struct call *producer = blocked_in(submit_patiently, job);
    pool_lane_close(pool, job->lane);
    assert_int_equal(finish(producer), ESHUTDOWN);
    assert_blocked(stranger);
    release_all();
    assert_ok(finish(stranger));
}

TEST(a_lane_is_idle_once_its_own_tasks_are_done, LANES, RUNS_AT_ONCE(2), QUEUES(1)) {
    hold_workers(1);
    pool_lane *lane = new_lane(1, 0);
    assert_ok(pool_lane_await_idle(pool, lane, 0));
    struct job *head = start(on_lane(lane, held_job()));
    struct job *last = fill_lane(lane, 1);
    assert_times_out(pool_lane_await_idle(pool, lane, timeout), ETIMEDOUT);
    struct call *first = blocked_in(await_its_lane, head);
    struct call *second = blocked_in(await_its_lane, head);
    release(head);
    assert_ok(finish(first));
    assert_int_equal(state_of(last), POOL_SUCCEEDED);
    assert_ok(finish(second));
}

static int expect_own_lane_to_deadlock(struct job *job) {
    assert_int_equal(pool_lane_await_idle(pool, job->lane, 0), EDEADLK);
    assert_int_equal(drain_lane(job->lane), EDEADLK);
    return drain_lane(&(pool_lane){0});
}

TEST(waiting_for_a_lane_inside_its_task_hooks_or_drop_is_a_deadlock, LANES, QUEUES(1)) {
    struct job *job = on_lane(new_lane(1, 0), job_doing(expect_own_lane_to_deadlock, NULL));
    set_probe(BEFORE, expect_own_lane_to_deadlock);
    set_probe(AFTER, expect_own_lane_to_deadlock);
    assert_ok(result_of(job));
    job->held = true;
    job->on_drop = expect_own_lane_to_deadlock;
    assert_ok(execute(job));
    AWAIT(job->starts == 2);
    assert_ok(execute(job));
    assert_int_equal(stop_now(), 1);
    assert_int_equal(job->drops, 1);
}

TEST(a_lane_may_be_freed_once_it_is_idle, LANES) {
    struct job *job = new_job();
    REPEAT (200) {
        pool_lane *lane = calloc(1, sizeof *lane);
        lane->width = (unsigned)round % 3;
        for (int i = 0; i < 3; i++)
            assert_ok(record(job, pool_try_execute(pool, pool_on_lane(lane, task_of(job)), HOUR)));
        jitter(round, 20000);
        assert_ok(drain_lane(lane));
        free(lane);
    }
}

TEST(a_lane_finishes_after_shutdown, LANES, QUEUES(2)) {
    struct job *head = start(on_lane(new_lane(1, 0), held_job()));
    struct job *waiting = fill_lane(head->lane, BACKLOG);
    pool_shutdown(pool);
    assert_int_equal(pool_await_termination(pool, BRIEFLY), ETIMEDOUT);
    release(head);
    assert_ok(await_termination(NULL));
    assert_int_equal(STAT(completed), BACKLOG + 1);
    assert_ran_in_order(waiting, BACKLOG);
}

TEST(shutdown_now_hands_back_a_lanes_tasks_in_order, LANES, QUEUES(4)) {
    occupy();
    pool_lane *lane = new_lane(2, 0);
    struct job *jobs = new_jobs(4);
    FOR_EACH (job, jobs, 4)
        assert_ok(job == jobs + 1 ? execute(on_lane(lane, job)) : submit(on_lane(lane, job)));
    pool_task pending[3];
    assert_int_equal(pool_shutdown_now(pool, pending, 3), 4);
    REPEAT (3) {
        assert_ptr_equal(job_of(&pending[round]), &jobs[round]);
        assert_untouched(&jobs[round]);
        jobs[round].returns++;
    }
    assert_dropped(&jobs[3]);
    assert_ok(pool_lane_await_idle(pool, lane, 0));
}

TEST(cancelling_a_group_takes_its_members_off_their_lanes, LANES, GROUPS, QUEUES(4)) {
    occupy();
    pool_group *group = new_group();
    pool_lane *lane = new_lane(1, 0);
    struct job *jobs = new_jobs(4);
    REPEAT (4)
        assert_ok(execute(member(round % 2 ? NULL : group, on_lane(lane, &jobs[round]))));
    pool_group_cancel(pool, group, false);
    assert_int_equal(jobs[0].drops + jobs[2].drops, 2);
    release_all();
    assert_ok(drain_lane(lane));
    assert_int_equal(jobs[1].runs + jobs[3].runs, 2);
    assert_true(jobs[1].turn < jobs[3].turn);
}

TEST(a_batch_that_times_out_takes_its_tasks_off_their_lane, LANES, QUEUES(2)) {
    struct job *head = start(on_lane(new_lane(1, 0), held_job()));
    struct job *job = on_lane(head->lane, new_job());
    pool_task tasks[] = {task_of(job), task_of(job)};
    pool_future futures[2];
    job->taken += 4;
    assert_int_equal(pool_invoke_all(pool, futures, tasks, 2, BRIEFLY), ETIMEDOUT);
    assert_int_equal(pool_invoke_any(pool, futures, tasks, 2, BRIEFLY, NULL), ETIMEDOUT);
    assert_int_equal(job->drops, 4);
    assert_int_equal(STAT(queued), 0);
}

static int schedule_at_once(struct job *job) {
    return record(job, pool_schedule(pool, &job->future, task_of(job), 1));
}

TEST(a_timer_that_waits_for_the_pools_room_takes_none_on_its_lane_and_wakes_when_that_closes, LANES,
    DELAY_QUEUE, SATURABLE, BLOCK_POLICY) {
    struct crowd crowd = saturate();
    pool_lane *lane = new_lane(1, 1);
    struct job *timer = on_lane(lane, new_job());
    struct call *accepted = blocked_in(schedule_at_once, timer);
    assert_ok(pool_cancel(&crowd.waiting->future, false));
    assert_ok(finish(accepted));
    assert_ok(pool_cancel(&timer->future, false));
    assert_ok(post_in_order(on_lane(lane, new_job()), 0));

    struct call *refused = blocked_in(schedule_at_once, timer);
    pool_lane_close(pool, lane);
    assert_int_equal(finish(refused), ESHUTDOWN);
}
