/* Tests the daemon's schedule with an hour between heartbeats, and waits for none of them: its pool
 * comes from the same spec, with -D clock=manual. Run it in an empty folder. */
#undef NDEBUG
#include <assert.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "schedule.h"

#define HOUR JOBS_SECONDS(3600)

static jobs_executor *start(const char *heartbeat) {
    jobs_executor *pool;
    int error = jobs_create(&pool, NULL);
    assert(!error);
    error = schedule_jobs(pool, ".", heartbeat, HOUR);
    assert(!error);
    jobs_advance(pool, 0); /* Returns once the jobs that are due now have run. */
    return pool;
}

static bool exists(const char *path) {
    return access(path, F_OK) == 0;
}

static void the_heartbeat_comes_on_the_hour_and_not_before(void) {
    jobs_executor *pool = start("heartbeat");
    assert(exists("heartbeat"));
    remove("heartbeat");
    jobs_advance(pool, HOUR - 1);
    assert(!exists("heartbeat"));
    jobs_advance(pool, 1);
    assert(exists("heartbeat"));
    jobs_destroy(pool);
    assert(!exists("heartbeat"));
}

static void ten_days_miss_no_run(void) {
    jobs_executor *pool = start("heartbeat");
    uint64_t first_runs = jobs_get_stats(pool).periodic_runs;
    jobs_advance(pool, 240 * HOUR);
    assert(jobs_get_stats(pool).periodic_runs - first_runs == 240 + 240 / 2 + 240 / 5);
    jobs_destroy(pool);
}

static void a_failing_heartbeat_recovers_at_its_next_turn(void) {
    jobs_executor *pool = start("later/heartbeat");
    jobs_advance(pool, 2 * HOUR + HOUR / 2);
    mkdir("later", 0700);
    assert(!exists("later/heartbeat"));
    jobs_advance(pool, HOUR / 2);
    assert(exists("later/heartbeat"));
    jobs_destroy(pool);
    rmdir("later");
}

int main(void) {
    alarm(60); /* A watchdog still runs on real time. */
    the_heartbeat_comes_on_the_hour_and_not_before();
    ten_days_miss_no_run();
    a_failing_heartbeat_recovers_at_its_next_turn();
    puts("passed");
}
