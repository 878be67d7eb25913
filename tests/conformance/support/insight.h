/* The calls that show or drive a pool's inside, for the pools that lack them, and their text. */
#ifndef INSIGHT_H
#define INSIGHT_H

#include "absent.h"

#include <stdio.h>

#if !HAS_CLOCK
ABSENT int64_t pool_now(pool_executor *);
#endif
#if !MANUAL_CLOCK
ABSENT int pool_advance(pool_executor *, int64_t);
#endif

#if METRICS
#define OLDEST_WAIT (pool_get_stats(pool).oldest_wait)
#define LONGEST_RUN (pool_get_stats(pool).longest_run)
#else
#define OLDEST_WAIT INT64_C(-1)
#define LONGEST_RUN INT64_C(-1)
typedef struct pool_times {
    uint64_t count;
    double total;
    int64_t max, p50, p90, p99;
} pool_times;
typedef struct pool_metrics {
    pool_times wait, run;
} pool_metrics;
ABSENT pool_metrics pool_get_metrics(pool_executor *, pool_kind);
ABSENT int pool_write_metrics(pool_executor *, FILE *);
ABSENT int pool_write_metrics_of(pool_executor *const *, const char *const *, size_t, FILE *);
#endif

#if !TRACE
ABSENT int pool_write_trace(pool_executor *, FILE *);
#endif

/* A trace has one for each run. */
#define SLICE "\"ph\":\"X\""
/* And one of these for each that is under way. */
#define OPEN_SLICE "\"ph\":\"B\""

typedef int report_writer(pool_executor *, FILE *);

/* What it writes about the test's pool. The text lasts until the next call. */
const char *report_of(report_writer *writer);
int occurrences(const char *text, const char *part);
/* The number that follows the first such label. */
double number_after(const char *text, const char *label);

#endif
