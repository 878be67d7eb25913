#include "ledger.h"

#include <errno.h>
#include <stdlib.h>

enum { MOST_TASKS = 1 << 16 };

static struct entry {
    _Atomic(enum end) end;
    atomic_bool seen_cancelled;
} entries[MOST_TASKS];
static atomic_int entries_used;

pool_task new_task(struct ties ties) {
    struct parcel *parcel = malloc(sizeof *parcel);
    CHECK(parcel);
    *parcel = (struct parcel){.number = ADD(entries_used, 1) + 1, .dice = below(1U << 30)};
    CHECK(parcel->number < MOST_TASKS);
    pool_task task = pool_task_carry(parcel);
    task.priority = (int)below(3);
    parcel->ties = ties;
#ifdef GROUPS
    join_request(&task, ties.request);
#endif
#ifdef LANES
    join_track(&task, ties.track);
#endif
    return task;
}

struct parcel *parcel_of(const pool_task *task) {
    return task->args.carry.parcel;
}

int tasks_made(void) {
    return PEEK(entries_used);
}

void record_end(struct parcel *parcel, enum end end) {
    enum end earlier_end = SWAP(entries[parcel->number].end, end);
    CHECK(earlier_end == OPEN);
    CHECK(end != HANDED_BACK || !(parcel->ties.request || parcel->closes));
    free(parcel);
}

enum end end_of(int number) {
    return PEEK(entries[number].end);
}

bool record_answer(const pool_task *task, int error) {
    CHECK(error == 0 || error == EAGAIN || error == ESHUTDOWN || error == EDEADLK ||
        (error == ECANCELED && parcel_of(task)->ties.request));
    if (error)
        record_end(parcel_of(task), REFUSED);
    return !error;
}

void check_outcome(const pool_future *future, int number) {
    pool_state state = pool_get_state(future);
    if (state == POOL_SUCCEEDED) {
        CHECK(end_of(number) == SUCCEEDED && future->result.carry == number);
    } else if (state == POOL_FAILED) {
        CHECK(end_of(number) == FAILED || end_of(number) == SERIES_OVER);
        CHECK(future->result.carry == -number);
        CHECK(future->error == EDOM);
    } else {
        CHECK(state == POOL_CANCELLED);
        /* Judged at the audit: whoever was handed the task may not have recorded that yet. */
        SWAP(entries[number].seen_cancelled, true);
    }
}

void audit(pool_stats stats, long totals[ENDS]) {
    uint64_t ends[ENDS] = {0};
    for (int number = 1; number <= tasks_made(); number++) {
        enum end end = SWAP(entries[number].end, OPEN);
        if (SWAP(entries[number].seen_cancelled, false))
            CHECK(end != SUCCEEDED && end != FAILED);
        ends[end]++;
        totals[end]++;
    }
    CHECK(ends[OPEN] == 0);
    CHECK(stats.accepted == (uint64_t)tasks_made() - ends[REFUSED]);
    /* A series whose last run races with a cancel counts as failed or as dropped. */
    uint64_t failed_series = stats.failed - ends[FAILED];
    CHECK(failed_series <= ends[SERIES_OVER]);
    CHECK(stats.completed == ends[SUCCEEDED] + ends[FAILED] + failed_series);
    CHECK(stats.dropped == stats.accepted - stats.completed);
    CHECK(stats.workers == 0 && stats.active == 0 && stats.queued == 0);
    CHECK(stats.peak_workers <= MOST_WORKERS);
    entries_used = 0;
}
