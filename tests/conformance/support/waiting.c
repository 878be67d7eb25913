#include "waiting.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

_Thread_local int64_t frozen_at;
static _Atomic(const char *) place_of_wait;

int note_wait(const char *place) {
    atomic_store_explicit(&place_of_wait, place, memory_order_relaxed);
    return 0;
}

const char *last_wait(void) {
    return atomic_load_explicit(&place_of_wait, memory_order_relaxed);
}

static void nap(int64_t duration) {
    struct timespec span = {(time_t)(duration / SECOND), (long)(duration % SECOND)};
    nanosleep(&span, NULL);
}

/* Not sched_yield: on a busy machine that gives up a whole time slice. */
void give_way(int looks) {
    if (looks >= 100)
        nap(looks < 200 ? 1000 : MILLISECOND / 4);
}

int64_t now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return frozen_at ? frozen_at : time.tv_sec * SECOND + time.tv_nsec;
}

void let_time_pass(int64_t duration) {
    int64_t end = now() + duration;
    for (int64_t left = duration; left > 0; left = end - now())
        nap(left);
}

void jitter(int round, int64_t limit) {
    const uint32_t scramble = 2654435761U;
    int64_t end = now() + (int64_t)((uint32_t)round * scramble) % limit;
    while (now() < end) {
    }
}

#ifdef __linux__ /* elsewhere, sleepers.c */
#include <sys/syscall.h>

int thread_id(void) {
    static _Thread_local int id;
    if (!id)
        id = (int)syscall(SYS_gettid);
    return id;
}

long times_slept(int thread) {
    static const char counter[] = "\nvoluntary_ctxt_switches:";
    char text[8192];
    (void)snprintf(text, sizeof text, "/proc/self/task/%d/status", thread);
    int file = open(text, O_RDONLY);
    if (file < 0)
        return 0;
    ssize_t length = read(file, text, sizeof text - 1);
    close(file);
    if (length <= 0)
        return 0;
    text[length] = '\0';
    if (!strstr(text, "\nState:\tS"))
        return -1;
    return strtol(strstr(text, counter) + strlen(counter), NULL, 10);
}
#endif

/* Two looks tell a real sleep from a short back-off on a lock. */
static bool sleeps_on(int thread) {
    long before = times_slept(thread);
    if (before < 0)
        return false;
    let_time_pass(MILLISECOND / 2);
    return times_slept(thread) == before;
}

void await_asleep(int thread) {
    while (!sleeps_on(thread))
        nap(1000);
}
