/* Tells from the kernel, not from the pool, that a step has had all its effects. */
#include "rest.h"
#include "waiting.h"

#include <dirent.h>
#include <sched.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

int __real_nanosleep(const struct timespec *span, struct timespec *left);

/* A worker that naps while it waits for a lock would look asleep, so it yields instead. */
int __wrap_nanosleep(const struct timespec *span, struct timespec *left) {
    return thread_id() == getpid() ? __real_nanosleep(span, left) : sched_yield();
}

/* A sum that changes if another thread runs, starts or ends; -1 if one is awake. */
static long fingerprint(void) {
    DIR *threads = opendir("/proc/self/task");
    if (!threads)
        abort();
    long sum = 0;
    for (struct dirent *entry; sum >= 0 && (entry = readdir(threads));) {
        int thread = (int)strtol(entry->d_name, NULL, 10);
        if (thread == 0 || thread == thread_id())
            continue;
        long sleeps = times_slept(thread);
        sum = sleeps > 0 ? sum + thread + sleeps : -1;
    }
    closedir(threads);
    return sum;
}

static bool all_sleep(void) {
    long first_look = fingerprint();
    return first_look >= 0 && fingerprint() == first_look;
}

void await_rest(void) {
    while (!all_sleep())
        let_time_pass(MILLISECOND / 100);
}
