/* A group's time limit. */
#include "support/suite.h"

static pool_group *group_limited_to(int64_t time_limit) {
    pool_group *group = new_group();
    group->time_limit = time_limit;
    return group;
}

/* The clock stands still meanwhile, so all get in however short the limit is. */
static struct job *fill_group_at_once(pool_group *group, int count) {
    freeze_clock();
    struct job *first = fill_group(group, count);
    thaw_clock();
    return first;
}

TEST(a_negative_time_limit_has_passed_already, GROUPS) {
    struct job *job = member(group_limited_to(-1), new_job());
    assert_int_equal(submit(job), ECANCELED);
    assert_untouched(job);
    assert_int_equal(pool_group_wait(pool, job->group, 0), ECANCELED);
}

TEST(a_huge_time_limit_never_passes, GROUPS) {
    struct job *job = fill_group(group_limited_to(INT64_MAX), 1);
    assert_ok(group_outcome(job->group));
    assert_false(job->stopped);
}

TEST(a_time_limit_counts_from_the_first_member, GROUPS, QUEUES(3), !MANUAL_CLOCK) {
    occupy();
    pool_group *group = group_limited_to(HOUR);
    assert_ok(pool_group_wait(pool, group, 0));
    frozen_at = now() + 2 * HOUR;
    fill_group(group, 1);
    frozen_at += HOUR - 1;
    fill_group(group, 1);
    assert_int_equal(pool_group_wait(pool, group, 0), ETIMEDOUT);
    frozen_at += 1;
    assert_int_equal(submit(member(group, new_job())), ECANCELED);
    assert_int_equal(pool_group_wait(pool, group, 0), ECANCELED);
    thaw_clock();
}

TEST(a_wait_drops_the_waiting_members_when_the_time_is_up, GROUPS, QUEUES(2), !MANUAL_CLOCK) {
    occupy();
    long threads = threads_started();
    int64_t began = now();
    struct job *members = fill_group_at_once(group_limited_to(BRIEFLY), 2);
    assert_int_equal(group_outcome(members->group), ECANCELED);
    assert_true(now() - began >= BRIEFLY);
    FOR_EACH (job, members, 2)
        assert_dropped(job);
    assert_int_equal(threads_started(), threads);
}

TEST(a_worker_drops_the_members_that_it_reaches_too_late, GROUPS, QUEUES(2), !MANUAL_CLOCK) {
    occupy();
    struct job *members = fill_group_at_once(group_limited_to(BRIEFLY), 2);
    let_time_pass(BRIEFLY);
    release_all();
    assert_ok(await_idle(NULL));
    FOR_EACH (job, members, 2) {
        assert_dropped(job);
        assert_int_equal(job->befores + job->afters, 0);
    }
    assert_int_equal(group_outcome(members->group), ECANCELED);
}

static int poll_until_stopped(struct job *job) {
    AWAIT(pool_stop_requested());
    return job->value;
}

/* The limit must outlast the member's way to a worker, so it grows until it does. */
static void assert_stopped_by_the_limit(struct job *job) {
    for (int64_t limit = BRIEFLY; job->starts == 0; limit *= 2) {
        int64_t began = now();
        enqueue(member(group_limited_to(limit), job));
        outcome(job);
        assert_true(now() - began >= limit);
        assert_int_equal(group_outcome(job->group), ECANCELED);
    }
    assert_true(job->stopped);
}

TEST(a_time_limit_ends_a_members_sleep_with_no_one_waiting, GROUPS, !MANUAL_CLOCK) {
    assert_stopped_by_the_limit(stoppable_job());
}

TEST(a_time_limit_shows_as_a_stop_request_with_no_one_waiting, GROUPS, !MANUAL_CLOCK) {
    assert_stopped_by_the_limit(job_doing(poll_until_stopped, NULL));
}

static int sleep_within_the_limit(struct job *job) {
    (void)job;
    return pool_sleep(BRIEFLY);
}

TEST(a_sleep_within_the_time_limit_is_not_cut_short, GROUPS, !MANUAL_CLOCK) {
    assert_ok(result_of(member(group_limited_to(HOUR), job_doing(sleep_within_the_limit, NULL))));
}

TEST(a_group_that_emptied_in_time_keeps_its_outcome_and_takes_no_more, GROUPS, !MANUAL_CLOCK) {
    pool_group *group = group_limited_to(HOUR);
    fill_group(group, 1);
    assert_ok(await_idle(NULL));
    frozen_at = now() + HOUR;
    struct job *late = member(group, new_job());
    assert_int_equal(submit(late), ECANCELED);
    late->taken++;
    assert_int_equal(pool_invoke(pool, &late->future, task_of(late)), ECANCELED);
    assert_ok(pool_group_wait(pool, group, 0));
    thaw_clock();
}

TEST(a_submitter_that_waits_for_room_wakes_at_the_time_limit, GROUPS, SATURABLE, QUEUES(1),
    !MANUAL_CLOCK) {
    occupy();
    fill(CAPACITY - 1);
    pool_group *group = fill_group_at_once(group_limited_to(10 * BRIEFLY), 1)->group;
    hold_workers(PEAK - FRONT);
    assert_int_equal(submit_patiently(member(group, new_job())), ECANCELED);
}

TEST(a_submitter_wakes_at_a_time_limit_that_began_while_it_waited, GROUPS, SATURABLE, QUEUES(1),
    !MANUAL_CLOCK) {
    struct crowd crowd = saturate();
    struct job *job = member(group_limited_to(BRIEFLY), new_job());
    struct call *first = blocked_in(execute_patiently, job);
    struct call *second = blocked_in(execute_patiently, job);
    assert_ok(pool_cancel(&crowd.waiting->future, false));
    assert_int_equal(finish(first) + finish(second), ECANCELED);
}

TEST(a_time_limit_ends_a_series, GROUPS, TIMERS, !MANUAL_CLOCK) {
    struct job *job = member(group_limited_to(BRIEFLY), new_job());
    schedule_with_fixed_delay(job, 0, BRIEFLY / 8);
    assert_int_equal(outcome(job), ECANCELED);
    assert_int_equal(TIMER_STAT(periodic_runs), job->runs);
}

TEST(a_wait_drops_a_distant_timer_at_the_time_limit, GROUPS, TIMERS, !MANUAL_CLOCK) {
    struct job *timer = member(group_limited_to(BRIEFLY), new_job());
    schedule(timer, HOUR);
    struct job *next = new_job();
    assert_ok(follow(timer->group, next));
    assert_int_equal(group_outcome(timer->group), ECANCELED);
    assert_dropped(timer);
    AWAIT(next->runs == 1);
}

/* Nothing here but the ledger looks at the member, so only a worker can drop it. */
TEST(an_idle_worker_drops_a_member_behind_a_lane_at_the_limit, GROUPS, LANES, RUNS_AT_ONCE(2),
    QUEUES(1)) {
    struct job *head = start(on_lane(new_lane(1, 0), stoppable_job()));
    struct job *part = on_lane(head->lane, member(group_limited_to(BRIEFLY), new_job()));
    struct job *reply = new_job();
    freeze_clock();
    enqueue(part);
    assert_ok(follow(part->group, reply));
    thaw_clock();
    elapse(BRIEFLY);
    AWAIT(reply->runs == 1);
    assert_dropped(part);
    stop_now();
}

TEST(many_limits_pass_each_at_its_time, GROUPS, TIMERS, HOLDS_TIMERS(40), MANUAL_CLOCK) {
    struct job *first = new_jobs(40);
    REPEAT (40) {
        first[round].duration = (1 + round * 17 % 40) * SECOND;
        schedule(member(group_limited_to(first[round].duration), &first[round]), HOUR);
    }
    for (int i = 0; i < 40; i += 3)
        call_off(&first[i]);
    for (int second = 1; second <= 40; second++) {
        elapse(SECOND);
        REPEAT (40)
            assert_int_equal(
                first[round].drops, round % 3 == 0 || first[round].duration <= second * SECOND);
    }
}

TEST(a_limit_that_was_not_needed_keeps_no_worker, GROUPS, FLOOR == 0, KEEP_ALIVE_IS_SHORT,
    QUEUES(1)) {
    occupy();
    struct job *job = fill_group(group_limited_to(HOUR), 1);
    release_all();
    assert_ok(group_outcome(job->group));
    AWAIT(threads_running() == 0);
}

/* Their limit has passed only for this thread. */
static struct job *let_waiting_members_expire(int count) {
    struct job *members = fill_group(group_limited_to(HOUR), count);
    frozen_at = now() + HOUR;
    return members;
}

TEST(with_every_worker_busy_a_look_drops_the_expired_members, GROUPS, QUEUES(1), REAL_CLOCK) {
    occupy();
    REPEAT (3) {
        struct job *job = let_waiting_members_expire(1);
        assert_int_equal(job->drops, 0);
        if (round == 0)
            assert_int_equal(state_of(job), POOL_CANCELLED);
        else if (round == 1)
            assert_int_equal(pool_get(&job->future, 0), ECANCELED);
        else
            assert_int_equal(STAT(queued), 0);
        thaw_clock();
        assert_dropped(job);
    }
}

TEST(expired_members_get_no_fresh_task_refused, GROUPS, SATURABLE, QUEUES(1), REAL_CLOCK) {
    occupy();
    struct job *members = let_waiting_members_expire(CAPACITY);
    assert_ok(submit(new_job()));
    thaw_clock();
    assert_int_equal(members->drops, 1);
    assert_int_equal(STAT(saturated), 0);
}

TEST(with_every_worker_busy_a_waiting_get_ends_at_the_limit, GROUPS, QUEUES(1), REAL_CLOCK) {
    occupy();
    int64_t began = now();
    assert_int_equal(outcome(fill_group_at_once(group_limited_to(BRIEFLY), 1)), ECANCELED);
    assert_true(now() - began >= BRIEFLY);
}

TEST(with_every_worker_busy_a_get_that_began_during_a_run_ends_a_series_at_the_limit, GROUPS,
    TIMERS, QUEUES(2), REAL_CLOCK) {
    hold_workers(FRONT - 1);
    struct job *series = member(group_limited_to(10 * BRIEFLY), held_job());
    freeze_clock();
    schedule_with_fixed_delay(series, 0, HOUR);
    AWAIT(series->starts == 1);
    thaw_clock();
    enqueue(held_job());
    struct call *getter = blocked_in(outcome, series);
    release(series);
    assert_int_equal(finish(getter), ECANCELED);
}

TEST(with_every_worker_busy_a_stranger_gets_the_room_at_the_limit, GROUPS, SATURABLE, QUEUES(1),
    PEAK == FRONT, REAL_CLOCK) {
    occupy();
    fill_group_at_once(group_limited_to(5 * BRIEFLY), CAPACITY);
    assert_ok(submit_patiently(new_job()));
}

static int take_a_cancelled_post(struct job *post) {
    pool_future *done = NULL;
    assert_ok(pool_take(pool, &done, POOL_FOREVER));
    assert_ptr_equal(done, &post->future);
    post->returns++;
    return outcome(post);
}

static int try_the_spare_job(struct job *job) {
    struct job *spare = job->data;
    assert_ok(record(spare, pool_try_execute(pool, task_of(spare), 0)));
    return 0;
}

/* Only the submitter can notice the limit, so it runs the drop function. */
TEST(a_drop_at_the_limit_may_use_the_lane_of_the_submitter_that_runs_it, GROUPS, LANES, SATURABLE,
    QUEUES(1), PEAK == FRONT, REAL_CLOCK) {
    struct job *running = occupy();
    pool_lane *lane = new_lane(1, 1);
    struct job *members = fill_group_at_once(group_limited_to(5 * BRIEFLY), CAPACITY);
    members->data = on_lane(lane, new_job());
    members->on_drop = try_the_spare_job;
    struct call *submitter = in_background(submit_patiently, on_lane(lane, new_job()));
    AWAIT(((struct job *)members->data)->taken == 1);
    release(running);
    assert_ok(finish(submitter));
}

TEST(with_every_worker_busy_a_taker_heeds_a_limit_that_began_while_it_waited, GROUPS, COMPLETIONS,
    QUEUES(1), REAL_CLOCK) {
    occupy();
    struct job *post = member(group_limited_to(BRIEFLY), new_job());
    struct call *taker = blocked_in(take_a_cancelled_post, post);
    assert_ok(record(post, pool_post(pool, &post->future, task_of(post))));
    assert_int_equal(finish(taker), ECANCELED);
}
