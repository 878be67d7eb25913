/* pool_get_metrics, the oldest wait and the longest run. */
#include "support/suite.h"

static pool_metrics work_metrics(void) {
    return pool_get_metrics(pool, POOL_TASK_WORK);
}

static bool is_within_an_eighth(int64_t given, int64_t exact) {
    return given - exact <= exact / 8 && exact - given <= exact / 8;
}

static void assert_all_zero(pool_times times) {
    assert_true(times.count == 0 && times.total == 0 && times.max == 0);
    assert_true(times.p50 == 0 && times.p90 == 0 && times.p99 == 0);
}

static void run_for(int64_t duration) {
    struct job *job = enqueue(sleeping_job(duration));
    elapse(duration);
    assert_ok(outcome(job));
}

TEST(with_no_runs_every_metric_is_zero, METRICS) {
    assert_all_zero(work_metrics().wait);
    assert_all_zero(work_metrics().run);
    assert_true(OLDEST_WAIT == 0 && LONGEST_RUN == 0);
}

TEST(each_kind_of_task_has_metrics_of_its_own, METRICS, SEVERAL_TASKS) {
    pool_future future;
    assert_ok(pool_invoke(pool, &future, pool_task_ping()));
    assert_int_equal(pool_get_metrics(pool, future.task.kind).run.count, 1);
    assert_all_zero(work_metrics().run);
}

TEST(a_run_is_recorded_before_its_future_is_done_though_it_fails, METRICS) {
    struct job *job = failing_job();
    REPEAT (200) {
        job->value = -job->value;
        result_of(job);
        pool_metrics metrics = work_metrics();
        assert_int_equal(metrics.wait.count, round + 1);
        assert_int_equal(metrics.run.count, round + 1);
    }
}

TEST(a_run_on_the_real_clock_is_timed, METRICS, REAL_CLOCK) {
    int64_t began = now();
    run_for(BRIEFLY);
    pool_metrics metrics = work_metrics();
    assert_true(metrics.run.max >= BRIEFLY);
    assert_true(metrics.wait.max + metrics.run.max <= now() - began);
}

TEST(a_wait_lasts_until_the_start_and_a_run_until_the_return, METRICS, MANUAL_CLOCK, QUEUES(1)) {
    elapse(HOUR);
    REPEAT (FRONT)
        start(sleeping_job(3 * SECOND));
    elapse(SECOND);
    enqueue(sleeping_job(7 * SECOND));
    elapse(HOUR);
    pool_metrics metrics = work_metrics();
    assert_true(metrics.wait.max == 2 * SECOND && metrics.wait.total == 2e9);
    assert_true(metrics.run.max == 7 * SECOND && metrics.run.total == (double)FRONT * 3e9 + 7e9);
}

TEST(tasks_that_come_in_a_batch_wait_from_then, METRICS, MANUAL_CLOCK, TAKES_AT_ONCE(3)) {
    elapse(HOUR);
    struct job *job = new_job();
    pool_task tasks[] = {task_of(job), task_of(job), task_of(job)};
    job->taken = 3;
    assert_ok(pool_execute_all(pool, tasks, 3, NULL));
    elapse(HOUR);
    assert_true(work_metrics().wait.count == 3 && work_metrics().wait.max == 0);
}

TEST(a_percentile_is_by_nearest_rank, METRICS, MANUAL_CLOCK) {
    /* Each rank that matters differs from its neighbours by more than an eighth. */
    const int ranks[] = {50, 51, 90, 91, 99, 100};
    for (int rank = 101; rank > 0; rank--) {
        int64_t duration = SECOND;
        REPEAT (6)
            duration *= rank > ranks[round] ? 2 : 1;
        run_for(duration);
    }
    pool_times run = work_metrics().run;
    assert_true(is_within_an_eighth(run.p50, 2 * SECOND));
    assert_true(is_within_an_eighth(run.p90, 8 * SECOND));
    assert_true(is_within_an_eighth(run.p99, 32 * SECOND));
    assert_true(run.max == 64 * SECOND && run.count == 101);
}

TEST(a_percentile_is_within_an_eighth_at_any_size, METRICS, MANUAL_CLOCK) {
    const int64_t longest = INT64_C(1) << 62;
    const int64_t durations[] = {0, 1, 3, 4, 7, 8, 9, 11, 15, 16, 19, 1023, 1024, 1279, 1280,
        (1 << 24) - 1, 1 << 24, HOUR, longest / 2 - 1, longest / 2};
    for (size_t i = 0; i < sizeof durations / sizeof *durations; i++) {
        run_for(durations[i]);
        assert_true(work_metrics().run.total == (double)durations[i]);
        assert_true(work_metrics().run.p99 <= durations[i]);
        run_for(longest);
        assert_true(is_within_an_eighth(work_metrics().run.p50, durations[i]));
        assert_true(is_within_an_eighth(work_metrics().run.p90, longest));
        reopen_pool();
    }
}

TEST(a_timer_waits_from_its_due_time, METRICS, MANUAL_CLOCK, TIMERS, QUEUES(1)) {
    REPEAT (FRONT)
        start(sleeping_job(HOUR + 5 * SECOND));
    schedule(new_job(), HOUR);
    elapse(HOUR - 1);
    assert_true(OLDEST_WAIT == 0);
    elapse(SECOND + 1);
    assert_true(OLDEST_WAIT == SECOND);
    elapse(HOUR);
    assert_true(work_metrics().wait.total == 5e9);
}

TEST(each_run_of_a_series_is_recorded, METRICS, MANUAL_CLOCK, TIMERS) {
    struct job *job = sleeping_job(SECOND);
    schedule_at_fixed_rate(job, HOUR, HOUR);
    elapse(5 * HOUR + SECOND);
    call_off(job);
    pool_metrics metrics = work_metrics();
    assert_true(metrics.run.count == 5 && metrics.run.total == 5e9 && metrics.wait.max == 0);
}

static int execute_500_times(struct job *job) {
    REPEAT (500)
        assert_ok(execute(job));
    return 0;
}

TEST(caller_run_tasks_are_recorded_from_several_threads, METRICS, CALLER_RUNS_POLICY, SATURABLE) {
    saturate();
    struct job *job = new_job();
    struct call *other = in_background(execute_500_times, job);
    execute_500_times(job);
    assert_ok(finish(other));
    assert_int_equal(work_metrics().run.count, 1000);
    assert_true(work_metrics().wait.max < (MANUAL_CLOCK ? 1 : WATCHDOG_SECONDS * SECOND));
}

TEST(a_dropped_task_is_not_recorded, METRICS, QUEUES(1)) {
    occupy();
    assert_ok(pool_cancel(&fill(1)->future, false));
    release_all();
    terminate();
    assert_int_equal(work_metrics().wait.count, FRONT);
}

static int fork_the_other(struct job *job) {
    struct job *fork = job->data;
    record(fork, 0);
    pool_fork(&fork->future, task_of(fork));
    AWAIT(MAX == 1 || fork->runs == 1);
    return pool_join(&fork->future);
}

TEST(a_fork_is_neither_recorded_nor_traced, METRICS, STEALING_QUEUE) {
    assert_ok(outcome(enqueue(job_doing(fork_the_other, new_job()))));
    assert_int_equal(work_metrics().run.count, 1);
    assert_true(!TRACE || occurrences(report_of(pool_write_trace), SLICE) == 1);
}

TEST(the_pieces_of_a_loop_are_not_recorded, METRICS, LOOPS) {
    struct loop *loop = new_loop(100, 1, NULL);
    assert_loop_succeeds(loop);
    assert_all_zero(pool_get_metrics(pool, loop->future.task.kind).run);
}

TEST(the_runs_of_a_retired_worker_stay_recorded, METRICS, FLOOR == 0, KEEP_ALIVE_CAN_PASS) {
    hold_workers(ABREAST);
    release_all();
    elapse(KEEP_ALIVE);
    AWAIT(threads_running() == 0);
    run_for(0);
    assert_int_equal(work_metrics().run.count, ABREAST + 1);
}

static long bytes_left_by_workers(int count) {
    hold_workers(count);
    release_all();
    elapse(KEEP_ALIVE);
    AWAIT(threads_running() == 0);
    return bytes_held();
}

/* Those of one kind of task take 4 KiB. */
TEST(a_retired_worker_keeps_no_histograms, METRICS, FLOOR == 0, KEEP_ALIVE_CAN_PASS,
    RUNS_AT_ONCE(2)) {
    long by_one = bytes_left_by_workers(1);
    assert_true(bytes_left_by_workers(2) - by_one < 3072 + (long)sizeof(pool_task));
}

TEST(the_oldest_wait_is_that_of_the_task_at_the_front, METRICS, MANUAL_CLOCK, QUEUES(2)) {
    REPEAT (FRONT)
        start(sleeping_job(HOUR));
    elapse(SECOND);
    assert_true(OLDEST_WAIT == 0);
    struct job *first = fill(1);
    elapse(2 * SECOND);
    assert_ok(execute(new_job()));
    elapse(3 * SECOND);
    assert_true(OLDEST_WAIT == 5 * SECOND);
    assert_ok(pool_cancel(&first->future, false));
    assert_true(OLDEST_WAIT == 3 * SECOND);
    elapse(HOUR);
    assert_true(OLDEST_WAIT == 0);
}

static int hand_in_the_other_and_sleep(struct job *job) {
    enqueue(job->data);
    return pool_sleep(HOUR);
}

TEST(the_oldest_wait_sees_a_workers_own_queue, METRICS, MANUAL_CLOCK, STEALING_QUEUE, QUEUES(1)) {
    REPEAT (FRONT - 1)
        start(sleeping_job(HOUR));
    enqueue(job_doing(hand_in_the_other_and_sleep, new_job()));
    elapse(SECOND);
    fill(1);
    elapse(SECOND);
    assert_true(OLDEST_WAIT == 2 * SECOND);
    elapse(HOUR);
}

TEST(a_task_waits_for_its_lane_too, METRICS, MANUAL_CLOCK, LANES, QUEUES(1)) {
    pool_lane *lane = new_lane(1, 0);
    start(on_lane(lane, sleeping_job(HOUR)));
    fill_lane(lane, 1);
    elapse(SECOND);
    assert_true(OLDEST_WAIT == SECOND);
    elapse(HOUR);
    assert_true(work_metrics().wait.max == HOUR);
}

TEST(the_oldest_wait_sees_a_low_priority, METRICS, MANUAL_CLOCK, PRIORITY_QUEUE, QUEUES(2)) {
    REPEAT (FRONT)
        start(sleeping_job(HOUR));
    struct job *lowly = fill(1);
    elapse(98 * SECOND);
    struct job *urgent = new_job();
    urgent->priority = 1;
    enqueue(urgent);
    elapse(2 * SECOND);
    assert_true(OLDEST_WAIT == 100 * SECOND);
    assert_ok(pool_cancel(&lowly->future, false));
    assert_true(OLDEST_WAIT == 2 * SECOND);
    elapse(HOUR);
}

TEST(the_longest_run_is_that_of_the_oldest_running_task, METRICS, MANUAL_CLOCK, RUNS_AT_ONCE(2)) {
    start(sleeping_job(HOUR));
    elapse(SECOND);
    start(sleeping_job(2 * HOUR));
    elapse(SECOND);
    assert_true(LONGEST_RUN == 2 * SECOND);
    elapse(HOUR);
    assert_true(LONGEST_RUN == HOUR + SECOND);
    elapse(HOUR);
    assert_true(LONGEST_RUN == 0);
}

static int sleep_and_invoke_the_other(struct job *job) {
    assert_ok(pool_sleep(SECOND));
    result_of(job->data);
    return pool_sleep(SECOND);
}

TEST(the_longest_run_lasts_through_a_nested_one, METRICS, MANUAL_CLOCK, STEALING_QUEUE) {
    start(job_doing(sleep_and_invoke_the_other, sleeping_job(SECOND)));
    REPEAT (5) {
        elapse(SECOND / 2);
        assert_true(LONGEST_RUN == (round + 1) * SECOND / 2);
    }
    elapse(HOUR);
}

TEST(a_task_that_its_caller_runs_shows_while_it_runs, METRICS, MANUAL_CLOCK, CALLER_RUNS_POLICY,
    SATURABLE) {
    saturate();
    struct job *job = sleeping_job(HOUR);
    struct call *caller = in_background(execute, job);
    AWAIT(job->starts > 0);
    release_all();
    elapse(SECOND);
    assert_true(LONGEST_RUN == SECOND);
    assert_true(!TRACE || occurrences(report_of(pool_write_trace), OPEN_SLICE) == 1);
    elapse(HOUR);
    assert_ok(finish(caller));
    assert_true(LONGEST_RUN == 0);
}
