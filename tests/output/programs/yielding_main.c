/* Counts the yields of a taker whose result never comes. It runs on a clock of its own, which is in
 * the past, so no wait takes real time. */
#include "yielding.h"

#include <errno.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { MICROSECOND = 1000, MILLISECOND = 1000000, SECOND = 1000000000 };

static _Thread_local int64_t now, yield_cost, tasks_per_yield, yields;
static sem_t started, released;
static yielding_executor *pool;
static yielding_lane lane;

int __wrap_clock_gettime(clockid_t clock, struct timespec *time);
int __wrap_sched_yield(void);

int __wrap_clock_gettime(clockid_t clock, struct timespec *time) {
    (void)clock;
    now += MICROSECOND;
    *time = (struct timespec){now / SECOND, now % SECOND};
    return 0;
}

int __wrap_sched_yield(void) {
    now += yield_cost;
    yields++;
    for (int64_t i = 0; i < tasks_per_yield; i++)
        if (yielding_execute(pool, yielding_task_nothing()) != 0)
            abort();
    return 0;
}

void block(void) {
    sem_post(&started);
    sem_wait(&released);
}

void nothing(void) {
}

static void take_for_three_seconds(const char *title, int64_t gap, int64_t cost) {
    yield_cost = cost;
    yields = 0;
    for (int64_t end = now + 3 * (int64_t)SECOND; now < end;) {
        now += gap;
        yielding_future *done = NULL;
        if (yielding_lane_take(pool, &lane, &done, 20 * (int64_t)MICROSECOND) != ETIMEDOUT)
            abort();
    }
    printf("%s: %s\n", title, yields == 0 ? "never" : yields < 10 ? "seldom" : "often");
}

int main(void) {
    alarm(60);
    sem_init(&started, 0, 0);
    sem_init(&released, 0, 0);
    yielding_future post;
    if (yielding_create(&pool, NULL) != 0 ||
        yielding_lane_post(pool, &lane, &post, yielding_task_block(), YIELDING_FOREVER) != 0)
        abort();
    sem_wait(&started);

    take_for_three_seconds("stream", 100 * (int64_t)MICROSECOND, 0);
    take_for_three_seconds("trickle", 2 * (int64_t)MILLISECOND, 0);
    take_for_three_seconds(
        "beside a stranger", 100 * (int64_t)MICROSECOND, 3 * (int64_t)MILLISECOND);
    take_for_three_seconds("after it has gone", 100 * (int64_t)MICROSECOND, 0);
    tasks_per_yield = 500;
    take_for_three_seconds(
        "beside producers", 100 * (int64_t)MICROSECOND, 3 * (int64_t)MILLISECOND);

    sem_post(&released);
    return yielding_destroy(pool);
}
