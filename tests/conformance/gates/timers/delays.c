/* One-shot timers. */
#include "support/suite.h"

TEST(a_delayed_task_runs_once_and_never_early, TIMERS) {
    REPEAT (10) {
        struct job *job = new_job();
        int64_t due = schedule(job, round * MILLISECOND / 4);
        elapse(HOUR);
        assert_ok(outcome(job));
        assert_true(MANUAL_CLOCK ? job->started_at == due : job->started_at >= due);
        assert_int_equal(job->future.result.work, job->value);
    }
}

TEST(a_timer_needs_no_future, TIMERS) {
    struct job *job = new_job();
    int64_t began = clock_time();
    assert_ok(record(job, pool_schedule(pool, NULL, task_of(job), BRIEFLY)));
    elapse(BRIEFLY);
    assert_ok(await_idle(NULL));
    assert_true(job->started_at >= began + BRIEFLY);
}

TEST(timers_run_by_due_time_and_equals_in_arrival_order, HOLDS_TIMERS(2), REAL_CLOCK) {
    struct job *running = occupy();
    int count = LESSER(ROOM, 200);
    struct job *first = new_jobs(count);
    freeze_clock();
    REPEAT (count) {
        struct job *job = &first[round];
        job->value = (round + 1) * 7919 % 13 * 100000;
        assert_ok(record(job, pool_schedule(pool, &job->future, task_of(job), job->value)));
    }
    thaw_clock();
    for (int i = 2; i < count; i += 5)
        assert_ok(pool_cancel(&first[i].future, false));
    release(running);
    FOR_EACH (later, first, count) {
        if (outcome(later) == ECANCELED)
            continue;
        FOR_EACH (earlier, first, later - first)
            if (earlier->runs == 1)
                assert_int_equal(earlier->turn < later->turn, earlier->value <= later->value);
    }
}

TEST(a_timer_due_sooner_than_the_awaited_one_runs_at_its_own_time, HOLDS_TIMERS(2)) {
    struct job *distant = new_job();
    schedule(distant, HOUR);
    await_workers_asleep();
    struct job *near = new_job();
    schedule(near, BRIEFLY);
    elapse(BRIEFLY);
    assert_ok(outcome(near));
    call_off(distant);
}

TEST(a_negative_delay_means_now_and_gains_no_priority, DELAY_QUEUE, QUEUES(3)) {
    struct job *running = occupy();
    struct job *first = fill(1);
    schedule(new_job(), -HOUR);
    schedule(new_job(), INT64_MIN);
    release(running);
    assert_ran_in_order(first, 3);
}

TEST(a_huge_delay_neither_fires_nor_blocks_other_tasks, HOLDS_TIMERS(3)) {
    struct job *distant = new_jobs(2);
    schedule(&distant[0], POOL_FOREVER);
    schedule(&distant[1], POOL_FOREVER - 1);
    assert_ok(outcome(enqueue(new_job())));
    FOR_EACH (job, distant, 2) {
        assert_true(pool_get_delay(&job->future) > HOUR * 24 * 365 * 100);
        assert_ok(pool_cancel(&job->future, false));
    }
}

TEST(each_timer_below_core_starts_a_worker_and_none_beyond, DELAY_QUEUE, QUEUES(FRONT + 1),
    STARTS_LAZILY, WORKERS_STAY) {
    REPEAT (FRONT + 1) {
        schedule(new_job(), HOUR);
        assert_int_equal(STAT(workers), LESSER(round + 1, FRONT));
    }
    assert_int_equal(stop_now(), FRONT + 1);
}

TEST(timers_due_together_run_side_by_side, HOLDS_TIMERS(ABREAST), RUNS_AT_ONCE(2)) {
    struct job *job = stoppable_job();
    freeze_clock();
    REPEAT (ABREAST)
        assert_ok(record(job, pool_schedule(pool, NULL, task_of(job), BRIEFLY)));
    thaw_clock();
    elapse(BRIEFLY);
    AWAIT(job->starts == ABREAST);
    stop_now();
}

TEST(a_timer_fires_while_another_worker_is_busy, HOLDS_TIMERS(2), RUNS_AT_ONCE(2)) {
    struct job *later = new_job();
    schedule(later, 2 * BRIEFLY);
    schedule(stoppable_job(), BRIEFLY);
    elapse(2 * BRIEFLY);
    assert_ok(outcome(later));
    stop_now();
}

TEST(the_last_worker_stays_for_a_timer_that_outlasts_the_keep_alive, TIMERS, FLOOR == 0,
    KEEP_ALIVE_CAN_PASS) {
    struct job *job = new_job();
    schedule(job, 2 * KEEP_ALIVE + BRIEFLY);
    elapse(3 * KEEP_ALIVE + BRIEFLY);
    assert_ok(outcome(job));
    AWAIT(threads_running() == 0);
}

TEST(waiting_for_a_distant_timer_makes_no_wake_ups, TIMERS) {
    struct job *job = new_job();
    schedule(job, HOUR);
    AWAIT(workers_sleep_through(25 * MILLISECOND + (KEEP_ALIVE_IS_SHORT ? KEEP_ALIVE : 0)));
    assert_true(threads_running() >= 1);
    call_off(job);
}

TEST(the_remaining_delay_counts_down_to_zero_or_less, TIMERS) {
    struct job *job = new_job();
    int64_t due = schedule(job, HOUR);
    pass_time(1000);
    assert_true(pool_get_delay(&job->future) < HOUR);
    assert_true(due_time(job) == due);
    call_off(job);
    schedule(job, BRIEFLY);
    elapse(BRIEFLY);
    assert_ok(outcome(job));
    assert_true(pool_get_delay(&job->future) <= 0);
}

TEST(a_step_of_the_wall_clock_changes_nothing, TIMERS, REAL_CLOCK) {
    REPEAT (2) {
        int step = round ? 7200 : -7200;
        struct job *job = new_job();
        set_wall_clock_ahead(step);
        int64_t due = schedule(job, BRIEFLY);
        set_wall_clock_ahead(-step);
        assert_ok(outcome(job));
        assert_true(job->started_at >= due);
    }
    set_wall_clock_ahead(0);
}

TEST(a_pending_timer_is_queued_and_keeps_the_pool_from_being_idle, TIMERS) {
    struct job *job = new_job();
    schedule(job, HOUR);
    assert_int_equal(STAT(queued), 1);
    struct call *waiter = blocked_in(await_idle, NULL);
    call_off(job);
    assert_ok(finish(waiter));
}

static struct job *fill_with_timers(void) {
    struct job *first = new_jobs(CAPACITY);
    FOR_EACH (job, first, CAPACITY)
        schedule(job, HOUR);
    return first;
}

static int schedule_in_an_hour(struct job *job) {
    return record(job, pool_schedule(pool, &job->future, task_of(job), HOUR));
}

TEST(a_cancelled_timer_frees_its_place_at_once, DELAY_QUEUE, CAN_FILL) {
    struct job *first = fill_with_timers();
    assert_int_equal(pool_try_execute(pool, task_of(new_job()), 0), EAGAIN);
    assert_ok(pool_cancel(&first->future, false));
    assert_ok(schedule_in_an_hour(first));
    assert_int_equal(STAT(saturated), 0);
    assert_int_equal(stop_now(), CAPACITY);
}

static int start_a_quick_series(struct job *job) {
    job->series = true;
    return record(job, pool_schedule_at_fixed_rate(pool, &job->future, task_of(job), 0, BRIEFLY));
}

TEST(a_series_that_is_cancelled_while_it_waits_for_room_ends, DELAY_QUEUE, CAN_FILL, BLOCK_POLICY) {
    struct job *first = fill_with_timers();
    struct job *series = new_job();
    struct call *producer = blocked_in(start_a_quick_series, series);
    assert_int_equal(state_of(series), POOL_PENDING);
    assert_int_equal(pool_cancel(&series->future, false), EBUSY);
    call_off(first);
    assert_ok(finish(producer));
    assert_int_equal(outcome(series), ECANCELED);
    assert_true(series->runs <= 1);
    stop_now();
}

TEST(a_timer_beyond_the_capacity_meets_the_policy, DELAY_QUEUE, CAN_FILL) {
    struct job *first = fill_with_timers();
    struct job *job = new_job();
    struct call *producer = (BLOCK_POLICY ? blocked_in : in_background)(schedule_in_an_hour, job);
    assert_int_equal(state_of(first), POOL_PENDING);
    if (BLOCK_POLICY)
        call_off(first);
    assert_int_equal(finish(producer), ABORT_POLICY ? EAGAIN : 0);
    assert_int_equal(job->drops, DISCARD_POLICY);
    assert_int_equal(STAT(saturated), 1);
    assert_int_equal(stop_now(), CAPACITY);
}

TEST(after_shutdown_nothing_can_be_scheduled, TIMERS) {
    pool_shutdown(pool);
    struct job *job = new_job();
    pool_task task = task_of(job);
    assert_int_equal(schedule_in_an_hour(job), ESHUTDOWN);
    assert_int_equal(pool_schedule_at_fixed_rate(pool, NULL, task, 0, HOUR), ESHUTDOWN);
    assert_int_equal(pool_schedule_with_fixed_delay(pool, NULL, task, 0, HOUR), ESHUTDOWN);
    assert_untouched(job);
}

TEST(by_default_timers_run_at_their_time_after_shutdown, TIMERS, DELAYED_OUTLIVE_SHUTDOWN) {
    struct job *job = new_job();
    int64_t due = schedule(job, 2 * BRIEFLY);
    assert_ok(destroy(NULL));
    pool_is_gone();
    assert_int_equal(state_of(job), POOL_SUCCEEDED);
    assert_true(job->started_at >= due);
}

TEST(cancelling_the_last_timer_after_shutdown_terminates_the_pool, TIMERS,
    DELAYED_OUTLIVE_SHUTDOWN) {
    struct job *job = new_job();
    schedule(job, HOUR);
    pool_shutdown(pool);
    struct call *waiter = blocked_in(await_termination, NULL);
    assert_ok(pool_cancel(&job->future, false));
    assert_ok(finish(waiter));
}

TEST(shutdown_can_cancel_the_timers_that_are_not_yet_due, HOLDS_TIMERS(2),
    !DELAYED_OUTLIVE_SHUTDOWN) {
    occupy();
    struct job *due = new_job();
    struct job *distant = new_job();
    schedule(due, 0);
    schedule(distant, HOUR);
    pool_shutdown(pool);
    assert_dropped(distant);
    release_all();
    assert_ok(outcome(due));
}

TEST(shutdown_now_hands_back_timers_by_due_time, HOLDS_TIMERS(2)) {
    struct job *first = new_jobs(BACKLOG);
    REPEAT (BACKLOG)
        schedule(&first[round], (BACKLOG - round) * HOUR);
    pool_task pending[BACKLOG + 1];
    assert_int_equal(pool_shutdown_now(pool, pending, BACKLOG), BACKLOG);
    REPEAT (BACKLOG) {
        assert_ptr_equal(job_of(&pending[round]), &first[BACKLOG - 1 - round]);
        assert_untouched(&first[round]);
        first[round].returns++;
    }
}
