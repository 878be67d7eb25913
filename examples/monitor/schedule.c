/* The daemon's three jobs, and when they run. */
#include "schedule.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/statvfs.h>
#include <time.h>

bool log_load(void) {
    double load;
    return getloadavg(&load, 1) == 1 && printf("load %.2f\n", load) > 0;
}

bool log_free_space(const char *folder) {
    struct statvfs disk;
    return statvfs(folder, &disk) == 0 &&
        printf("free %llu MiB\n", (unsigned long long)disk.f_bavail * disk.f_frsize >> 20) > 0;
}

bool write_heartbeat(const char *path) {
    FILE *file = fopen(path, "w");
    if (!file)
        return false;
    fprintf(file, "%lld\n", (long long)time(NULL));
    return fclose(file) == 0 && puts("heartbeat") >= 0;
}

/* A series calls its drop function once, after its last run. */
void remove_heartbeat(const char *path) {
    remove(path);
}

void report_failure(jobs_executor *pool, const jobs_task *task) {
    static const char *const goals[] = {
        [JOBS_TASK_LOG_LOAD] = "log the load",
        [JOBS_TASK_LOG_FREE_SPACE] = "log the free space",
        [JOBS_TASK_WRITE_HEARTBEAT] = "write the heartbeat",
    };
    (void)pool;
    fprintf(stderr, "monitor: could not %s; will try again\n", goals[task->kind]);
}

int schedule_jobs(jobs_executor *pool, const char *folder, const char *heartbeat, int64_t tick) {
    int error =
        jobs_schedule_at_fixed_rate(pool, NULL, jobs_task_write_heartbeat(heartbeat), 0, tick);
    if (!error)
        error = jobs_schedule_at_fixed_rate(pool, NULL, jobs_task_log_load(), 0, 2 * tick);
    if (!error)
        error = jobs_schedule_with_fixed_delay(
            pool, NULL, jobs_task_log_free_space(folder), 0, 5 * tick);
    return error;
}
