//> The stats and metrics as Prometheus text

static void pool__describe(
    pool__report *report, const char *name, const char *type, const char *help) {
    POOL__PRINT(report, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void pool__print_gauge(
    pool__report *report, const char *name, uint64_t value, const char *help) {
    pool__describe(report, name, "gauge", help);
    POOL__PRINT(report, "%s %llu\n", name, (unsigned long long)value);
}

static void pool__print_counter(
    pool__report *report, const char *name, uint64_t value, const char *help) {
    pool__describe(report, name, "counter", help);
    POOL__PRINT(report, "%s %llu\n", name, (unsigned long long)value);
}

static void pool__print_stats(pool__report *report, pool_stats stats) {
    pool__print_gauge(report, "pool_workers", stats.workers, "Worker threads.");
    pool__print_gauge(report, "pool_peak_workers", stats.peak_workers, "The most workers so far.");
    pool__print_gauge(report, "pool_core_size", stats.core_size, "Core workers.");
    pool__print_gauge(report, "pool_max_size", stats.max_size, "The limit on workers.");
    pool__print_gauge(report, "pool_active", stats.active, "Tasks that run.");
    pool__print_gauge(report, "pool_queued", stats.queued, "Tasks that wait.");
    pool__describe(report, "pool_oldest_wait", "gauge", "Seconds that the oldest task has waited.");
    POOL__PRINT(report, "pool_oldest_wait ");
    pool__print_time(report, (uint64_t)stats.oldest_wait, 9);
    POOL__PRINT(report, "\n");
    pool__print_counter(report, "pool_accepted_total", stats.accepted, "Tasks taken.");
    pool__print_counter(report, "pool_completed_total", stats.completed, "Tasks that ran.");
    pool__print_counter(report, "pool_failed_total", stats.failed, "Tasks that ran and failed.");
    pool__print_counter(report, "pool_dropped_total", stats.dropped, "Tasks that will never run.");
    pool__print_counter(report, "pool_rejected_total", stats.rejected, "Tasks refused.");
    pool__print_counter(report, "pool_saturated_total", stats.saturated, "Uses of the policy.");
#if POOL__HAS_TIMERS
    pool__print_counter(report, "pool_periodic_runs_total", stats.periodic_runs, "Periodic runs.");
    pool__print_counter(report, "pool_missed_runs_total", stats.missed_runs, "Skipped runs.");
#endif
#if POOL__HAS_STEALING
    pool__print_counter(report, "pool_stolen_total", stats.stolen, "Forks and tasks stolen.");
#endif
}

/* The bounds are those of every other power of two, from a microsecond to 18 minutes. */
enum { POOL__FIRST_BOUND = 36, POOL__LAST_BOUND = 156, POOL__BOUND_STEP = 8 };

static void pool__print_histogram(
    pool__report *report, const char *name, const char *task, const pool__summary *summary) {
    unsigned long long count = 0;
    for (unsigned bucket = 0; bucket <= POOL__LAST_BOUND; count += summary->counts[bucket++]) {
        if (bucket < POOL__FIRST_BOUND || (bucket - POOL__FIRST_BOUND) % POOL__BOUND_STEP != 0)
            continue;
        POOL__PRINT(report, "%s_bucket{task=\"%s\",le=\"", name, task);
        pool__print_time(report, pool__floor_of(bucket) - 1, 9);
        POOL__PRINT(report, "\"} %llu\n", count);
    }
    count = summary->times.count;
    POOL__PRINT(report, "%s_bucket{task=\"%s\",le=\"+Inf\"} %llu\n", name, task, count);
    POOL__PRINT(report, "%s_sum{task=\"%s\"} %.0fe-9\n", name, task, summary->times.total);
    POOL__PRINT(report, "%s_count{task=\"%s\"} %llu\n", name, task, count);
}

static void pool__print_histograms(pool_executor *self, pool__report *report, bool of_runs) {
    const char *name = of_runs ? "pool_run_seconds" : "pool_wait_seconds";
    pool__describe(
        report, name, "histogram", of_runs ? "How long tasks ran." : "How long tasks waited.");
    for (unsigned kind = 0; kind < POOL__KINDS; kind++) {
        pool__summary summary;
        pool__summarize(self, (pool_kind)kind, of_runs, &summary);
        pool__print_histogram(report, name, pool__task_names[kind], &summary);
    }
}

int pool_write_metrics(pool_executor *self, FILE *out) {
    if (!self || !out)
        return EINVAL;
    if (pool__is_inherited(self))
        return ESHUTDOWN;
    pool__report report = {.out = out};
    pool_stats stats = pool_get_stats(self);
    int mode = pool__begin_binary(out); /* Prometheus refuses CRLF */
    pool__print_stats(&report, stats);
    pool__print_histograms(self, &report, false);
    pool__print_histograms(self, &report, true);
    int error = pool__finish_report(&report);
    pool__end_binary(out, mode);
    return error;
}

//> into declarations
/* Writes the stats and the metrics as Prometheus text, and flushes: 0 or an errno value. */
int pool_write_metrics(pool_executor *pool, FILE *out);
