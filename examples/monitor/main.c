/* A daemon with three periodic jobs. SIGTERM or SIGINT lets running jobs finish, then ends it. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "schedule.h"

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

    /* Workers inherit this mask, so these stay pending until sigwait takes them. */
    sigset_t stop;
    sigemptyset(&stop);
    sigaddset(&stop, SIGTERM);
    sigaddset(&stop, SIGINT);
    pthread_sigmask(SIG_BLOCK, &stop, NULL);

    jobs_executor *pool;
    require(jobs_create(&pool, NULL));
    require(schedule_jobs(pool, argv[1], heartbeat, JOBS_SECONDS(seconds)));

    int received;
    sigwait(&stop, &received);
    jobs_destroy(pool);
    puts("stopped");
    return EXIT_SUCCESS;
}
