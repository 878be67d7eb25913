/* pool_write_metrics and pool_write_trace. tests/insight gives their text to real readers. */
#include "support/suite.h"

#define KEEPS_FEW_RUNS (TRACE > 0 && TRACE <= 1000)

TEST(prometheus_text_has_every_stat, METRICS, QUEUES(1)) {
    result_of(failing_job());
    assert_ok(await_idle(NULL));
    occupy();
    assert_ok(pool_cancel(&fill(1)->future, false));
    fill(1);
    const char *text = report_of(pool_write_metrics);
    pool_stats stats = pool_get_stats(pool);
#define ASSERT_WRITTEN(member, suffix, type)                                                       \
    assert_true(                                                                                   \
        number_after(text, "# TYPE pool_" #member suffix " " type "\npool_" #member suffix " ") == \
        (double)stats.member)
    ASSERT_WRITTEN(workers, "", "gauge");
    ASSERT_WRITTEN(peak_workers, "", "gauge");
    ASSERT_WRITTEN(core_size, "", "gauge");
    ASSERT_WRITTEN(max_size, "", "gauge");
    ASSERT_WRITTEN(active, "", "gauge");
    ASSERT_WRITTEN(queued, "", "gauge");
    ASSERT_WRITTEN(accepted, "_total", "counter");
    ASSERT_WRITTEN(completed, "_total", "counter");
    ASSERT_WRITTEN(failed, "_total", "counter");
    ASSERT_WRITTEN(dropped, "_total", "counter");
    ASSERT_WRITTEN(rejected, "_total", "counter");
    ASSERT_WRITTEN(saturated, "_total", "counter");
    assert_int_equal(occurrences(text, "\npool_periodic_runs_total 0\n"), TIMERS);
    assert_int_equal(occurrences(text, "\npool_missed_runs_total 0\n"), TIMERS);
    assert_int_equal(occurrences(text, "\npool_stolen_total 0\n"), STEALING_QUEUE);
}

/* Each bucket counts what is at most its bound. */
static void assert_buckets_hold(const char *text, const char *label, double seconds, int runs) {
    assert_true(occurrences(text, label) > 1);
    for (text = strstr(text, label); text; text = strstr(text + 1, label))
        assert_true(number_after(text, "} ") == (seconds <= number_after(text, label) ? runs : 0));
}

TEST(prometheus_text_has_times_in_seconds, METRICS, MANUAL_CLOCK, QUEUES(1)) {
    REPEAT (FRONT)
        start(sleeping_job(3 * SECOND));
    enqueue(sleeping_job(HOUR));
    elapse(SECOND / 4);
    assert_true(number_after(report_of(pool_write_metrics), "\npool_oldest_wait ") == 0.25);
    assert_true(number_after(report_of(pool_write_metrics), "\npool_longest_run ") == 0.25);
    elapse(3 * SECOND);
    const char *text = report_of(pool_write_metrics);
    assert_true(number_after(text, "\npool_run_seconds_sum{task=\"work\"} ") == 3 * FRONT);
    assert_true(number_after(text, "\npool_run_seconds_count{task=\"work\"} ") == (double)FRONT);
    assert_buckets_hold(text, "\npool_run_seconds_bucket{task=\"work\",le=\"", 3, FRONT);
    assert_buckets_hold(text, "\npool_wait_seconds_bucket{task=\"work\",le=\"", 0, FRONT);
    elapse(HOUR);
}

TEST(buckets_are_at_most_a_factor_of_two_apart, METRICS) {
    const char *label = "\npool_wait_seconds_bucket{task=\"work\",le=\"";
    const char *text = strstr(report_of(pool_write_metrics), label);
    for (double bound = 1e-6; bound < 1000; text = strstr(text + 1, label)) {
        assert_true(number_after(text, label) > bound && number_after(text, label) <= 2 * bound);
        bound = number_after(text, label);
    }
}

static int write_beside_a_new_pool(pool_executor *first, FILE *out) {
    pool_executor *pools[] = {first, NULL};
    assert_ok(create_pool(&pools[1]));
    int error = pool_write_metrics_of(pools, (const char *[]){"old", "a\"b\\c\nd"}, 2, out);
    assert_ok(pool_destroy(pools[1]));
    return error;
}

TEST(several_pools_share_a_page_with_each_family_once, METRICS) {
    result_of(new_job());
    const char *text = report_of(write_beside_a_new_pool);
    assert_int_equal(occurrences(text, "# TYPE pool_accepted_total "), 1);
    assert_int_equal(occurrences(text, "# TYPE pool_run_seconds "), 1);
    assert_true(strstr(text,
                    "\npool_accepted_total{pool=\"old\"} 1"
                    "\npool_accepted_total{pool=\"a\\\"b\\\\c\\nd\"} 0\n") != NULL);
    assert_true(number_after(text, "\npool_run_seconds_count{pool=\"old\",task=\"work\"} ") == 1);
    assert_true(number_after(text,
                    "\npool_run_seconds_count{pool=\"a\\\"b\\\\c\\nd\",task=\"work\"} ") == 0);
}

static int write_with_bad_names(pool_executor *only, FILE *out) {
    pool_executor *pools[] = {only, only, NULL};
    assert_int_equal(pool_write_metrics_of(pools, (const char *[]){"a", "a"}, 2, out), EINVAL);
    assert_int_equal(pool_write_metrics_of(pools, (const char *[]){"a", NULL}, 2, out), EINVAL);
    assert_int_equal(pool_write_metrics_of(pools, (const char *[]){"\xff"}, 1, out), EINVAL);
    assert_int_equal(pool_write_metrics_of(pools, (const char *[]){"a", "b", "c"}, 3, out), EINVAL);
    assert_int_equal(pool_write_metrics_of(pools, NULL, 1, out), EINVAL);
    return pool_write_metrics_of(NULL, NULL, 0, out);
}

TEST(a_page_with_a_bad_name_or_no_pool_is_left_empty, METRICS) {
    assert_string_equal(report_of(write_with_bad_names), "");
}

TEST(a_trace_shows_a_running_task_with_its_age, TRACE, MANUAL_CLOCK) {
    elapse(SECOND);
    start(sleeping_job(2 * HOUR));
    elapse(HOUR);
    const char *text = report_of(pool_write_trace);
    assert_int_equal(occurrences(text, OPEN_SLICE), 1);
    text = strstr(text, OPEN_SLICE);
    assert_true(number_after(text, "\"name\":\"work\",\"ts\":") == 1e6);
    assert_true(number_after(text, "\"age_us\":") == 3600e6);
    elapse(HOUR);
    assert_int_equal(occurrences(report_of(pool_write_trace), OPEN_SLICE), 0);
}

TEST(a_trace_keeps_the_latest_runs_in_memory_that_it_has_from_the_start, KEEPS_FEW_RUNS) {
    assert_int_equal(occurrences(report_of(pool_write_trace), SLICE), 0);
    result_of(failing_job());
    struct job *job = new_job();
    REPEAT (TRACE - 1)
        result_of(job);
    const char *text = report_of(pool_write_trace);
    assert_int_equal(occurrences(text, SLICE), TRACE);
    assert_int_equal(occurrences(text, "\"name\":\"work\""), TRACE);
    assert_int_equal(occurrences(text, "\"outcome\":\"failed\""), 1);
    result_of(job);
    text = report_of(pool_write_trace);
    assert_int_equal(occurrences(text, SLICE), TRACE);
    assert_int_equal(occurrences(text, "\"outcome\":\"succeeded\""), TRACE);
}

TEST(a_slice_has_its_start_length_and_wait_by_the_pools_clock, TRACE, MANUAL_CLOCK, QUEUES(1)) {
    REPEAT (FRONT)
        start(sleeping_job(3 * SECOND));
    elapse(SECOND);
    enqueue(sleeping_job(1500));
    elapse(HOUR);
    const char *slice = strstr(report_of(pool_write_trace), "\"ts\":3000000.000,\"dur\":1.500,");
    assert_true(slice && number_after(slice, "\"wait_us\":") == 2e6);
}

TEST(a_trace_shows_the_queue_as_it_fills_and_empties, TRACE >= 4, QUEUES(3), FRONT < TRACE) {
    occupy();
    fill(3);
    const char *text = report_of(pool_write_trace);
    assert_int_equal(occurrences(text, SLICE), 0);
    assert_true(strstr(text, "{\"length\":1}") && strstr(text, "{\"length\":2}"));
    release_all();
    assert_ok(await_idle(NULL));
    text = strstr(report_of(pool_write_trace), "{\"length\":2}");
    assert_true(text && strstr(text, "{\"length\":0}"));
}

TEST(a_caller_has_a_track_of_its_own, TRACE, CALLER_RUNS_POLICY, SATURABLE) {
    saturate();
    assert_ok(execute(new_job()));
    const char *text = report_of(pool_write_trace);
    assert_int_equal(occurrences(text, SLICE), 1);
    assert_int_equal(occurrences(text, "\"thread_name\""), PEAK + 1);
    assert_true(number_after(strstr(text, SLICE), "\"tid\":") > (double)PEAK);
}

static int keep_the_pool_busy(struct job *job) {
    REPEAT (2000)
        assert_ok(execute_patiently(job));
    return 0;
}

TEST(metrics_and_traces_can_be_read_from_a_busy_pool, METRICS || KEEPS_FEW_RUNS) {
    struct call *producer = in_background(keep_the_pool_busy, new_job());
    uint64_t seen = 0;
    do {
        if (TRACE)
            assert_true(occurrences(report_of(pool_write_trace), SLICE) <= TRACE);
        if (!METRICS)
            continue;
        pool_times run = pool_get_metrics(pool, POOL_TASK_WORK).run;
        assert_true(run.count >= seen && OLDEST_WAIT >= 0);
        assert_true(run.p50 <= run.p90 && run.p90 <= run.p99 && run.p99 <= run.max);
        seen = run.count;
        const char *text = report_of(pool_write_metrics);
        assert_true(number_after(text, "run_seconds_bucket{task=\"work\",le=\"+Inf\"} ") ==
            number_after(text, "run_seconds_count{task=\"work\"} "));
    } while (!producer->returned);
    assert_ok(finish(producer));
}

#if ON_LINUX
#define FOR_EACH_WRITER(writer)                                                                    \
    report_writer *const writers[] = {METRICS ? pool_write_metrics : pool_write_trace,             \
        TRACE ? pool_write_trace : pool_write_metrics, NULL};                                      \
    for (report_writer *const *(writer) = writers; *(writer); (writer)++)

TEST(a_writer_flushes_and_gives_the_errno_of_a_failed_write, METRICS || TRACE) {
    FOR_EACH_WRITER(writer) {
        static char buffer[1 << 20];
        REPEAT (2) {
            FILE *full = fopen("/dev/full", "w");
            assert_ok(setvbuf(full, round ? buffer : NULL, round ? _IOFBF : _IONBF, sizeof buffer));
            assert_int_equal((*writer)(pool, full), ENOSPC);
            (void)fclose(full);
        }
    }
}

/* A stream that calls the pool at each write, and runs tasks there at the first. */
struct meddler {
    struct job *job;
    int runs_to_make, slices;
};

static ssize_t meddle(void *cookie, const char *bytes, size_t length) {
    struct meddler *meddler = cookie;
    meddler->slices += memmem(bytes, length, SLICE, strlen(SLICE)) != NULL;
    REPEAT (meddler->runs_to_make)
        result_of(meddler->job);
    meddler->runs_to_make = 0;
    return STAT(accepted) > 0 ? (ssize_t)length : -1;
}

static int slices_written_beside(int runs, report_writer *writer) {
    struct meddler meddler = {.job = new_job(), .runs_to_make = runs};
    FILE *out = fopencookie(&meddler, "w", (cookie_io_functions_t){.write = meddle});
    assert_ok(setvbuf(out, NULL, _IOLBF, BUFSIZ));
    assert_ok(writer(pool, out));
    assert_ok(fclose(out));
    return meddler.slices;
}

TEST(a_writer_holds_no_lock_while_it_writes, METRICS || TRACE) {
    result_of(new_job());
    FOR_EACH_WRITER(writer)
    slices_written_beside(1, *writer);
    assert_int_equal(STAT(accepted), 3);
}

TEST(a_run_that_is_overwritten_while_the_trace_is_written_is_left_out, KEEPS_FEW_RUNS) {
    REPEAT (TRACE)
        result_of(new_job());
    assert_int_equal(slices_written_beside(0, pool_write_trace), TRACE);
    assert_int_equal(slices_written_beside(1, pool_write_trace), TRACE - 1);
    assert_int_equal(slices_written_beside(TRACE, pool_write_trace), 0);
}
#endif
