/* A daemon with three periodic jobs. SIGTERM or SIGINT lets running jobs finish, then ends it. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <time.h>

#include "jobs.h"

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

static void require(int error) {
    if (error) {
        fprintf(stderr, "monitor: cannot start: %s\n", strerror(error));
        exit(EXIT_FAILURE);
    }
}

int main(int argc, char **argv) {
    char *rest = "";
    double seconds = argc == 3 ? strtod(argv[2], &rest) : 1;
    if (argc < 2 || argc > 3 || *rest || !(seconds >= 0.001 && seconds <= 86400)) {
        fputs("usage: monitor FOLDER [SECONDS]   (0.001 to 86400 between heartbeats)\n", stderr);
        return 2;
    }
    char heartbeat[FILENAME_MAX + sizeof "/monitor.heartbeat"];
    snprintf(heartbeat, sizeof heartbeat, "%.*s/monitor.heartbeat", FILENAME_MAX, argv[1]);
    setlinebuf(stdout);

    /* Workers block signals too, so these stay pending until sigwait takes them. */
    sigset_t stop;
    sigemptyset(&stop);
    sigaddset(&stop, SIGTERM);
    sigaddset(&stop, SIGINT);
    pthread_sigmask(SIG_BLOCK, &stop, NULL);

    jobs_executor *pool;
    int64_t tick = JOBS_SECONDS(seconds);
    require(jobs_create(&pool, NULL));
    require(jobs_schedule_at_fixed_rate(pool, NULL, jobs_task_write_heartbeat(heartbeat), 0, tick));
    require(jobs_schedule_at_fixed_rate(pool, NULL, jobs_task_log_load(), 0, 2 * tick));
    require(
        jobs_schedule_with_fixed_delay(pool, NULL, jobs_task_log_free_space(argv[1]), 0, 5 * tick));

    int received;
    sigwait(&stop, &received);
    jobs_destroy(pool);
    puts("stopped");
    return EXIT_SUCCESS;
}
