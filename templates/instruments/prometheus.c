//> The stats and metrics as Prometheus text

/* A page has each family once, with the samples of all its pools together. */
typedef struct pool__page {
    pool__report report;
    pool_executor *const *pools;
    const char *const *names; /* NULL for one pool with no label */
    pool_stats *stats;
    size_t count;
} pool__page;

static void pool__describe(pool__page *page, const char *name, const char *type, const char *help) {
    POOL__PRINT(&page->report, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

/* Prints the pool's label, if it has one, between the two texts. */
static void pool__print_label(
    pool__page *page, size_t pool, const char *before, const char *after) {
    if (!page->names)
        return;
    POOL__PRINT(&page->report, "%spool=\"", before);
    for (const char *byte = page->names[pool]; *byte; byte++)
        POOL__PRINT(&page->report, "%s%c", strchr("\\\"\n", *byte) ? "\\" : "",
            *byte == '\n' ? 'n' : *byte);
    POOL__PRINT(&page->report, "\"%s", after);
}

typedef struct pool__figure {
    const char *name;
    enum { POOL__GAUGE, POOL__TIME_GAUGE, POOL__COUNTER } type;
    uint64_t value;
    const char *help;
} pool__figure;

/* The one after the last has no name. */
static pool__figure pool__figure_of(const pool_stats *stats, size_t index) {
    const pool__figure figures[] = {
        {"pool_workers", POOL__GAUGE, stats->workers, "Worker threads."},
        {"pool_peak_workers", POOL__GAUGE, stats->peak_workers, "The most workers so far."},
        {"pool_core_size", POOL__GAUGE, stats->core_size, "Core workers."},
        {"pool_max_size", POOL__GAUGE, stats->max_size, "The limit on workers."},
        {"pool_active", POOL__GAUGE, stats->active, "Tasks that run."},
        {"pool_queued", POOL__GAUGE, stats->queued, "Tasks that wait."},
        {"pool_oldest_wait", POOL__TIME_GAUGE, (uint64_t)stats->oldest_wait,
            "Seconds that the oldest task has waited."},
        {"pool_longest_run", POOL__TIME_GAUGE, (uint64_t)stats->longest_run,
            "Seconds that the oldest running task has run."},
        {"pool_accepted_total", POOL__COUNTER, stats->accepted, "Tasks taken."},
        {"pool_completed_total", POOL__COUNTER, stats->completed, "Tasks that ran."},
        {"pool_failed_total", POOL__COUNTER, stats->failed, "Tasks that ran and failed."},
        {"pool_dropped_total", POOL__COUNTER, stats->dropped, "Tasks that will never run."},
        {"pool_rejected_total", POOL__COUNTER, stats->rejected, "Tasks rejected."},
        {"pool_saturated_total", POOL__COUNTER, stats->saturated, "Uses of the policy."},
#if POOL__HAS_TIMERS
        {"pool_periodic_runs_total", POOL__COUNTER, stats->periodic_runs, "Periodic runs."},
        {"pool_missed_runs_total", POOL__COUNTER, stats->missed_runs, "Skipped runs."},
#endif
#if POOL__HAS_STEALING
        {"pool_stolen_total", POOL__COUNTER, stats->stolen, "Forks and tasks stolen."},
#endif
        {.name = NULL},
    };
    return figures[index];
}

static void pool__print_figures(pool__page *page, size_t index) {
    for (size_t pool = 0; pool < page->count; pool++) {
        pool__figure figure = pool__figure_of(&page->stats[pool], index);
        if (pool == 0)
            pool__describe(
                page, figure.name, figure.type == POOL__COUNTER ? "counter" : "gauge", figure.help);
        POOL__PRINT(&page->report, "%s", figure.name);
        pool__print_label(page, pool, "{", "}");
        if (figure.type == POOL__TIME_GAUGE)
            pool__print_time(&page->report, " ", (int64_t)figure.value, 9);
        else
            POOL__PRINT(&page->report, " %llu", (unsigned long long)figure.value);
        POOL__PRINT(&page->report, "\n");
    }
}

/* Leaves the labels open. */
static void pool__begin_sample(
    pool__page *page, size_t pool, pool_kind kind, const char *name, const char *suffix) {
    POOL__PRINT(&page->report, "%s_%s{", name, suffix);
    pool__print_label(page, pool, "", ",");
    POOL__PRINT(&page->report, "task=\"%s\"", pool__task_names[kind]);
}

/* There are two bounds to a power of two, from a microsecond to 18 minutes. */
enum { POOL__FIRST_BOUND = 36, POOL__LAST_BOUND = 156, POOL__BOUND_STEP = 2 };

static void pool__print_histogram(
    pool__page *page, size_t pool, pool_kind kind, const char *name, bool of_runs) {
    pool__report *report = &page->report;
    pool__histogram all;
    pool_times times = pool__summarize(page->pools[pool], kind, of_runs, &all);
    unsigned long long count = 0;
    for (unsigned bucket = 0; bucket <= POOL__LAST_BOUND; count += all.counts[bucket++]) {
        if (bucket < POOL__FIRST_BOUND || (bucket - POOL__FIRST_BOUND) % POOL__BOUND_STEP != 0)
            continue;
        pool__begin_sample(page, pool, kind, name, "bucket");
        pool__print_time(report, ",le=\"", (int64_t)pool__floor_of(bucket) - 1, 9);
        POOL__PRINT(report, "\"} %llu\n", count);
    }
    count = times.count;
    pool__begin_sample(page, pool, kind, name, "bucket");
    POOL__PRINT(report, ",le=\"+Inf\"} %llu\n", count);
    pool__begin_sample(page, pool, kind, name, "sum");
    POOL__PRINT(report, "} %.0fe-9\n", times.total);
    pool__begin_sample(page, pool, kind, name, "count");
    POOL__PRINT(report, "} %llu\n", count);
}

static void pool__print_histograms(pool__page *page, bool of_runs) {
    const char *name = of_runs ? "pool_run_seconds" : "pool_wait_seconds";
    pool__describe(
        page, name, "histogram", of_runs ? "How long tasks ran." : "How long tasks waited.");
    for (size_t pool = 0; pool < page->count; pool++)
        for (unsigned kind = 0; kind < POOL__KINDS; kind++)
            pool__print_histogram(page, pool, (pool_kind)kind, name, of_runs);
}

static int pool__write_page(pool__page page) {
    for (size_t pool = 0; pool < page.count; pool++)
        page.stats[pool] = pool_get_stats(page.pools[pool]);
    int mode = pool__begin_binary(page.report.out); /* Prometheus refuses CRLF */
    for (size_t index = 0; pool__figure_of(page.stats, index).name; index++)
        pool__print_figures(&page, index);
    pool__print_histograms(&page, false);
    pool__print_histograms(&page, true);
    int error = pool__finish_report(&page.report);
    pool__end_binary(page.report.out, mode);
    return error;
}

int pool_write_metrics(pool_executor *self, FILE *out) {
    if (!self || !out)
        return EINVAL;
    if (pool__is_inherited(self))
        return ESHUTDOWN;
    pool_stats stats;
    return pool__write_page((pool__page){{out, 0}, &self, NULL, &stats, 1});
}

int pool_write_metrics_of(
    pool_executor *const *pools, const char *const *names, size_t count, FILE *out) {
    if (!out || (count > 0 && (!pools || !names)))
        return EINVAL;
    for (size_t i = 0; i < count; i++) {
        if (!pools[i] || !names[i] || !pool__is_utf8(names[i]))
            return EINVAL;
        for (size_t earlier = 0; earlier < i; earlier++)
            if (strcmp(names[earlier], names[i]) == 0)
                return EINVAL;
        if (pool__is_inherited(pools[i]))
            return ESHUTDOWN;
    }
    if (count == 0)
        return pool__finish_report(&(pool__report){.out = out});
    pool_stats *stats = POOL__NEW(pools[0]->context, count, pool_stats);
    if (!stats)
        return ENOMEM;
    int error = pool__write_page((pool__page){{out, 0}, pools, names, stats, count});
    pool__deallocate(pools[0]->context, stats, count * sizeof *stats);
    return error;
}

//> into declarations
/* Writes the stats and the metrics as Prometheus text, and flushes: 0 or an errno value. */
int pool_write_metrics(pool_executor *pool, FILE *out);

/* The same on one page for several pools, each with the label pool="NAME". EINVAL: a name that is
 * repeated, or is not UTF-8. ENOMEM. */
int pool_write_metrics_of(
    pool_executor *const *pools, const char *const *names, size_t count, FILE *out);
