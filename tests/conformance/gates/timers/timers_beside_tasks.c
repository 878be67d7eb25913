/* Timers in a pool whose queue is not a delay queue, and timers on lanes. */
#include "support/suite.h"

#define SIDE_TIMERS (TIMERS && !DELAY_QUEUE)

TEST(a_full_pool_takes_timers_and_runs_them_once_a_worker_is_free, SIDE_TIMERS, SATURABLE) {
    saturate();
    struct job *first = new_jobs(20);
    FOR_EACH (timer, first, 20)
        schedule(timer, 0);
    assert_int_equal(STAT(queued), CAPACITY + 20);
    release_all();
    FOR_EACH (timer, first, 20) {
        assert_ok(outcome(timer));
        assert_true(timer->worker >= 0);
    }
    assert_int_equal(STAT(saturated), 0);
}

TEST(pending_timers_leave_every_place_to_tasks, SIDE_TIMERS, SATURABLE) {
    struct job *series = new_job();
    schedule_at_fixed_rate(series, 0, HOUR);
    AWAIT(series->runs == 1 && state_of(series) == POOL_PENDING);
    schedule(new_job(), HOUR);
    saturate();
    assert_int_equal(STAT(saturated), 0);
    assert_int_equal(pool_try_execute(pool, task_of(new_job()), 0), EAGAIN);
    stop_now();
}

TEST(one_worker_watches_any_number_of_timers, SIDE_TIMERS, STARTS_LAZILY) {
    REPEAT (4) {
        schedule(new_job(), (round + 1) * HOUR);
        await_workers_asleep();
    }
    assert_int_equal(STAT(workers), 1);
    stop_now();
}

TEST(a_timer_gets_a_new_worker_when_its_watcher_is_taken, SIDE_TIMERS, RUNS_AT_ONCE(2)) {
    struct job *timer = new_job();
    schedule(timer, 5 * BRIEFLY);
    start(stoppable_job());
    elapse(5 * BRIEFLY);
    assert_ok(outcome(timer));
    stop_now();
}

static int relay_until_it_has_run(struct job *job) {
    const struct job *timer = job->data;
    if (timer->runs == 0)
        assert_ok(execute(job));
    return 0;
}

TEST(a_worker_that_never_runs_dry_fires_a_timer, SIDE_TIMERS, QUEUES(1), REAL_CLOCK) {
    hold_workers(FRONT - 1);
    struct job *timer = new_job();
    schedule(timer, BRIEFLY);
    assert_ok(execute(job_doing(relay_until_it_has_run, timer)));
    assert_ok(outcome(timer));
    release_all();
    assert_ok(await_idle(NULL));
}

static int let_an_hour_pass_here(struct job *job) {
    (void)job;
    frozen_at = now() + HOUR;
    return 0;
}

static int thaw_this_worker(struct job *job) {
    (void)job;
    thaw_clock();
    return 0;
}

TEST(a_busy_worker_looks_at_the_clock_after_a_long_task, SIDE_TIMERS, QUEUES(5), REAL_CLOCK) {
    struct job *running = occupy();
    struct job *timer = job_doing(thaw_this_worker, NULL);
    timer->priority = 1;
    schedule(timer, HOUR);
    enqueue(job_doing(let_an_hour_pass_here, NULL));
    struct job *later = fill(4);
    release(running);
    assert_ok(outcome(timer));
    assert_ok(outcome(&later[1]));
    assert_true(timer->turn < later[1].turn);
}

static int stop_the_clock_here(struct job *job) {
    (void)job;
    freeze_clock();
    return 0;
}

static int let_a_moment_pass_here(struct job *job) {
    (void)job;
    frozen_at += 10 * MILLISECOND;
    return 0;
}

static int set_a_timer_for_a_moment(struct job *job) {
    struct job *timer = job->data;
    return record(timer, pool_schedule(pool, &timer->future, task_of(timer), MILLISECOND));
}

/* With its clock stopped, every task seems tiny to the worker. */
TEST(a_flood_of_tiny_tasks_does_not_make_a_timer_late, SIDE_TIMERS, QUEUES(400), REAL_CLOCK) {
    struct job *running = occupy();
    struct job *distant = new_job();
    schedule(distant, HOUR);
    struct job *timer = job_doing(thaw_this_worker, NULL);
    timer->priority = 1;
    enqueue(job_doing(stop_the_clock_here, NULL));
    fill(300);
    enqueue(job_doing(set_a_timer_for_a_moment, timer));
    enqueue(job_doing(let_a_moment_pass_here, NULL));
    struct job *later = fill(4);
    release(running);
    assert_ok(outcome(&later[1]));
    assert_ok(outcome(timer));
    assert_true(timer->turn < later[1].turn);
    call_off(distant);
}

TEST(a_worker_in_a_flood_takes_the_timers_that_another_has_found_due, SIDE_TIMERS, QUEUES(400),
    REAL_CLOCK, FRONT > 1) {
    struct job *running = occupy();
    struct job *distant = new_job();
    schedule(distant, HOUR);
    enqueue(job_doing(stop_the_clock_here, NULL));
    fill(300);
    struct job *slow = enqueue(held_job());
    release(&running[0]);
    AWAIT(slow->starts == 1);

    struct job *first = held_job();
    struct job *second = job_doing(thaw_this_worker, NULL);
    first->priority = second->priority = 1;
    schedule(first, 0);
    schedule(second, 0);
    release(&running[1]);
    AWAIT(first->starts == 1);
    struct job *later = fill(4);
    release(slow);
    assert_ok(outcome(&later[1]));
    assert_ok(outcome(second));
    assert_true(second->turn < later[1].turn);
    call_off(distant);
}

TEST(a_due_timer_competes_with_its_own_priority, SIDE_TIMERS, PRIORITY_QUEUE, QUEUES(1)) {
    struct job *running = occupy();
    struct job *first = new_jobs(3);
    REPEAT (3)
        first[round].priority = -round;
    schedule(&first[2], 0);
    enqueue(&first[1]);
    schedule(&first[0], 0);
    release(running);
    assert_ran_in_order(first, 3);
}

TEST(a_series_that_is_due_at_a_shutdown_has_no_further_run, TIMERS, LANES, RUNS_AT_ONCE(2),
    !SERIES_OUTLIVE_SHUTDOWN) {
    struct job *head = start(on_lane(new_lane(1, 0), held_job()));
    struct job *series = on_lane(head->lane, new_job());
    schedule_at_fixed_rate(series, 0, HOUR);
    await_workers_asleep();
    pool_shutdown(pool);
    release(head);
    assert_int_equal(outcome(series), ECANCELED);
    assert_dropped(series);
}

static int start_a_series_after_shutdown(struct job *job) {
    pool_shutdown(pool);
    return pool_schedule_at_fixed_rate(pool, NULL, task_of(job->data), HOUR, HOUR);
}

TEST(after_shutdown_a_task_cannot_set_a_timer_that_the_shutdown_would_have_ended, TIMERS,
    !SERIES_OUTLIVE_SHUTDOWN) {
    assert_int_equal(result_of(job_doing(start_a_series_after_shutdown, new_job())), ESHUTDOWN);
}

TEST(a_timer_joins_its_lane_when_it_is_due_whatever_the_room, TIMERS, LANES, RUNS_AT_ONCE(2)) {
    struct job *head = start(on_lane(new_lane(1, 1), stoppable_job()));
    struct job *timer = on_lane(head->lane, new_job());
    schedule(timer, BRIEFLY);
    pass_time(BRIEFLY);
    await_workers_asleep();
    assert_int_equal(state_of(timer), POOL_PENDING);
    assert_int_equal(pool_cancel(&head->future, true), EBUSY);
    assert_ok(outcome(timer));
    assert_int_equal(STAT(saturated), 0);
}

TEST(a_pending_timer_keeps_its_lane_in_use_but_holds_up_nothing, TIMERS, LANES, HOLDS_TIMERS(2)) {
    struct job *series = on_lane(new_lane(1, 1), new_job());
    schedule_at_fixed_rate(series, 0, HOUR);
    AWAIT(series->runs == 1 && state_of(series) == POOL_PENDING);
    assert_ok(outcome(enqueue(on_lane(series->lane, new_job()))));
    assert_int_equal(pool_lane_await_idle(pool, series->lane, 0), ETIMEDOUT);
    struct call *waiter = blocked_in(await_its_lane, series);
    call_off(series);
    assert_ok(finish(waiter));
}

TEST(a_timer_on_a_closed_lane_is_dropped_when_it_is_due, TIMERS, LANES, HOLDS_TIMERS(2)) {
    struct job *running = MANUAL_CLOCK ? NULL : occupy();
    struct job *timer = on_lane(new_lane(1, 0), new_job());
    schedule(timer, BRIEFLY);
    pool_lane_close(pool, timer->lane);
    assert_int_equal(state_of(timer), POOL_PENDING);
    assert_int_equal(pool_schedule(pool, NULL, task_of(timer), HOUR), ESHUTDOWN);
    if (running)
        release(running);
    elapse(BRIEFLY);
    assert_ok(drain_lane(timer->lane));
    assert_dropped(timer);
}

static int set_a_timer_and_await_its_lane(struct job *job) {
    schedule(job->data, BRIEFLY);
    return await_its_lane(job->data);
}

TEST(the_only_worker_may_wait_for_a_lane_that_expects_a_timer, TIMERS, LANES, RESIZABLE) {
    assert_ok(pool_resize(pool, 1, 1));
    struct job *timer = on_lane(new_lane(1, 0), new_job());
    struct job *job = start(job_doing(set_a_timer_and_await_its_lane, timer));
    elapse(BRIEFLY);
    assert_ok(outcome(job));
    assert_int_equal(job->future.result.work, 0);
    assert_int_equal(timer->runs, 1);
}

static int set_a_timer_and_get_it(struct job *job) {
    schedule(job->data, 0);
    return outcome(job->data);
}

TEST(a_task_that_waits_for_a_timer_on_its_own_lane_is_told_of_the_deadlock, TIMERS, LANES) {
    struct job *timer = on_lane(new_lane(1, 0), new_job());
    struct job *job = on_lane(timer->lane, job_doing(set_a_timer_and_get_it, timer));
    assert_int_equal(result_of(job), EDEADLK);
    assert_dropped(timer);
}
