/* Periodic tasks. */
#include "support/suite.h"

#define PERIOD (MANUAL_CLOCK ? HOUR : MILLISECOND / 2)

enum { RECORDED_RUNS = 8 };

struct run {
    int64_t due, began, ended;
};

/* Plain memory, since each run sees the writes of the one before. */
static struct {
    struct run runs[RECORDED_RUNS];
    int count;
    int64_t first_run_lasts;
} diary;

static int keep_diary(struct job *job) {
    assert_int_equal(job->starts, job->runs + 1);
    struct run *run = &diary.runs[diary.count];
    run->began = clock_time();
    run->due = due_time(job);
    assert_ok(pool_sleep(diary.count == 0 ? diary.first_run_lasts : PERIOD / 4));
    if (++diary.count == RECORDED_RUNS)
        assert_int_equal(pool_cancel(&job->future, false), EBUSY);
    run->ended = clock_time();
    return 0;
}

/* Returns when the series was first due. */
static int64_t record_series(int64_t (*begin)(struct job *, int64_t, int64_t), int64_t first_run) {
    diary.count = 0;
    diary.first_run_lasts = first_run;
    struct job *job = job_doing(keep_diary, NULL);
    int64_t first_due = begin(job, PERIOD, PERIOD);
    elapse(PERIOD * 3 * RECORDED_RUNS);
    assert_int_equal(outcome(job), ECANCELED);
    assert_int_equal(job->runs, RECORDED_RUNS);
    assert_int_equal(job->drops, 1);
    assert_true(diary.runs[0].due == first_due);
    REPEAT (RECORDED_RUNS) {
        int64_t earliest = GREATER(diary.runs[round].due, round ? diary.runs[round - 1].ended : 0);
        int64_t lateness = diary.runs[round].began - earliest;
        assert_true(MANUAL_CLOCK ? lateness == 0 : lateness >= 0);
    }
    return first_due;
}

TEST(a_fixed_rate_neither_drifts_nor_overlaps, TIMERS) {
    int64_t first_due = record_series(schedule_at_fixed_rate, 0);
    for (int k = 1; k < RECORDED_RUNS; k++) {
        assert_true((diary.runs[k].due - first_due) % PERIOD == 0);
        assert_true(diary.runs[k].due > diary.runs[k - 1].due);
    }
}

TEST(after_an_overrun_a_fixed_rate_makes_up_every_missed_run, TIMERS, !SKIPS_MISSED_RUNS) {
    int64_t first_due = record_series(schedule_at_fixed_rate, 4 * PERIOD);
    REPEAT (RECORDED_RUNS)
        assert_true(diary.runs[round].due == first_due + round * PERIOD);
    assert_int_equal(TIMER_STAT(missed_runs), 0);
}

TEST(a_fixed_rate_can_skip_missed_runs_and_count_them, TIMERS, SKIPS_MISSED_RUNS) {
    int64_t first_due = record_series(schedule_at_fixed_rate, 4 * PERIOD);
    assert_true(diary.runs[1].due > diary.runs[0].ended - PERIOD);
    int64_t periods = (diary.runs[RECORDED_RUNS - 1].due - first_due) / PERIOD;
    assert_int_equal(TIMER_STAT(missed_runs), periods - (RECORDED_RUNS - 1));
}

TEST(a_fixed_delay_counts_from_the_end_of_each_run, TIMERS) {
    record_series(schedule_with_fixed_delay, 4 * PERIOD);
    for (int k = 1; k < RECORDED_RUNS; k++) {
        int64_t gap = diary.runs[k].due - diary.runs[k - 1].ended;
        assert_true(MANUAL_CLOCK ? gap == PERIOD : gap >= PERIOD);
    }
}

TEST(a_series_counts_as_one_task_and_each_run_meets_the_hooks, TIMERS) {
    record_series(schedule_with_fixed_delay, 0);
    assert_ok(await_idle(NULL));
    assert_int_equal(STAT(accepted), 1);
    assert_int_equal(TIMER_STAT(periodic_runs), RECORDED_RUNS);
    assert_int_equal(calls_of(BEFORE), HAS_BEFORE_TASK ? RECORDED_RUNS : 0);
    assert_int_equal(calls_of(AFTER), HAS_AFTER_TASK ? RECORDED_RUNS : 0);
}

static void await_second_wait(struct job *job) {
    AWAIT(job->runs == 1 && state_of(job) == POOL_PENDING);
}

TEST(between_runs_a_series_is_pending_and_its_delay_is_that_of_the_next_run, TIMERS) {
    struct job *job = new_job();
    int64_t first_due = schedule_at_fixed_rate(job, -HOUR, HOUR);
    await_second_wait(job);
    assert_true(due_time(job) == first_due + HOUR);
    assert_int_equal(pool_get(&job->future, BRIEFLY), ETIMEDOUT);
    assert_int_equal(pool_await_idle(pool, 0), ETIMEDOUT);
    assert_ok(pool_cancel(&job->future, false));
    assert_int_equal(job->drops, 1);
    assert_int_equal(outcome(job), ECANCELED);
}

TEST(a_huge_period_saturates, TIMERS) {
    REPEAT (2) {
        struct job *job = new_job();
        (round ? schedule_at_fixed_rate : schedule_with_fixed_delay)(job, 0, POOL_FOREVER);
        await_second_wait(job);
        assert_true(pool_get_delay(&job->future) > HOUR * 24 * 365 * 100);
        call_off(job);
    }
}

TEST(a_period_of_zero_or_less_is_invalid_and_takes_nothing, TIMERS) {
    struct job *job = new_job();
    pool_task task = task_of(job);
    REPEAT (2) {
        assert_int_equal(pool_schedule_at_fixed_rate(pool, &job->future, task, 0, -round), EINVAL);
        assert_int_equal(pool_schedule_with_fixed_delay(pool, NULL, task, 0, -round), EINVAL);
    }
    assert_untouched(job);
    assert_int_equal(STAT(accepted), 0);
}

TEST(a_series_keeps_its_rank_among_equal_due_times, TIMERS, QUEUES(2), FRONT == 1, REAL_CLOCK) {
    struct job *series = held_job();
    struct job *rival = held_job();
    int64_t second_due = schedule_at_fixed_rate(series, 0, 5 * PERIOD) + 5 * PERIOD;
    AWAIT(series->starts == 1);
    int64_t delay = second_due - freeze_clock();
    assert_ok(record(rival, pool_schedule(pool, &rival->future, task_of(rival), delay)));
    thaw_clock();
    release(series);
    AWAIT(rival->starts == 1);
    assert_true(series->runs >= (SKIPS_MISSED_RUNS && TIMER_STAT(missed_runs) > 0 ? 1 : 2));
    call_off(series);
}

TEST(cancel_during_a_run_ends_the_series_after_that_run, TIMERS) {
    struct job *job = held_job();
    schedule_at_fixed_rate(job, 0, 1);
    AWAIT(job->starts == 1);
    assert_int_equal(pool_cancel(&job->future, true), EBUSY);
    assert_int_equal(job->drops, 0);
    release(job);
    assert_int_equal(outcome(job), ECANCELED);
    assert_true(job->stopped);
    assert_int_equal(job->runs, 1);
    assert_int_equal(job->drops, 1);
}

TEST(cancel_at_any_moment_prevents_all_later_runs, TIMERS) {
    REPEAT (100) {
        struct job *job = new_job();
        schedule_at_fixed_rate(job, 0, 1);
        jitter(round, 50000);
        call_off(job);
        int runs = job->runs;
        assert_ok(await_idle(NULL));
        assert_int_equal(job->starts, runs);
    }
}

TEST(a_failed_run_ends_the_series_and_is_reported, TIMERS, !SERIES_OUTLIVE_FAILURE) {
    struct job *job = failing_job();
    schedule_at_fixed_rate(job, 0, PERIOD);
    assert_int_equal(outcome(job), EIO);
    assert_int_equal(job->future.result.work, job->value);
    assert_int_equal(job->runs, 1);
    assert_int_equal(job->drops, 1);
    assert_int_equal(job->failures, HAS_ON_FAILURE);
    assert_ok(outcome(enqueue(new_job())));
}

TEST(a_series_can_continue_after_failed_runs, TIMERS, SERIES_OUTLIVE_FAILURE) {
    struct job *job = failing_job();
    schedule_at_fixed_rate(job, 0, PERIOD);
    elapse(2 * PERIOD);
    AWAIT(job->runs >= 3);
    call_off(job);
    assert_int_equal(job->failures, HAS_ON_FAILURE ? job->runs : 0);
}

TEST(a_running_series_keeps_its_place_in_the_capacity, DELAY_QUEUE, CAN_FILL) {
    struct job *job = held_job();
    schedule_at_fixed_rate(job, 0, HOUR);
    AWAIT(job->starts == 1);
    FOR_EACH (timer, new_jobs(CAPACITY - 1), CAPACITY - 1)
        schedule(timer, HOUR);
    assert_int_equal(pool_try_execute(pool, task_of(new_job()), 0), EAGAIN);
    release(job);
    await_second_wait(job);
    assert_int_equal(stop_now(), CAPACITY - 1);
}

TEST(by_default_shutdown_cancels_a_waiting_series, TIMERS, !SERIES_OUTLIVE_SHUTDOWN) {
    struct job *job = new_job();
    schedule_with_fixed_delay(job, HOUR, HOUR);
    pool_shutdown(pool);
    assert_dropped(job);
}

TEST(by_default_shutdown_lets_a_series_finish_its_run, TIMERS, !SERIES_OUTLIVE_SHUTDOWN) {
    struct job *job = held_job();
    schedule_at_fixed_rate(job, 0, 1);
    AWAIT(job->starts == 1);
    pool_shutdown(pool);
    release(job);
    assert_int_equal(outcome(job), ECANCELED);
    assert_int_equal(job->runs, 1);
    assert_false(job->stopped);
}

TEST(a_series_can_go_on_after_shutdown_until_cancelled, TIMERS, SERIES_OUTLIVE_SHUTDOWN) {
    struct job *job = new_job();
    schedule_at_fixed_rate(job, 0, PERIOD);
    pool_shutdown(pool);
    int runs = job->runs;
    elapse(3 * PERIOD);
    AWAIT(job->runs >= runs + 3);
    assert_false(pool_is_terminated(pool));
    call_off(job);
}

TEST(shutdown_now_drops_a_series_running_or_waiting, TIMERS, QUEUES(2)) {
    struct job *running = stoppable_job();
    struct job *waiting = new_job();
    running->series = true;
    assert_ok(record(running, pool_schedule_at_fixed_rate(pool, NULL, task_of(running), 0, 1)));
    schedule_with_fixed_delay(waiting, HOUR, HOUR);
    AWAIT(running->starts == 1);
    pool_task pending[2];
    assert_int_equal(pool_shutdown_now(pool, pending, 2), 0);
    assert_dropped(waiting);
    assert_ok(await_termination(NULL));
    assert_int_equal(running->runs, 1);
    assert_int_equal(running->drops, 1);
}
