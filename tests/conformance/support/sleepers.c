/* Who is asleep, on a system with no /proc: divert.h reports each wait and each wake-up. */
#include "divert.h"
#include "waiting.h"

#include <stdatomic.h>

#if !ON_LINUX
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER; /* guards the list and its members */
static _Thread_local struct sleeper {
    struct sleeper *next;
    const void *channel; /* NULL once it has been woken */
    int thread;
    long times;
} own;
static struct sleeper *sleepers;

#if ON_POSIX
static void forget_other_threads(void) {
    pthread_mutex_init(&mutex, NULL);
    sleepers = NULL;
}

__attribute__((constructor)) static void prepare_for_forks(void) {
    pthread_atfork(NULL, NULL, forget_other_threads);
}
#endif

int thread_id(void) {
    static atomic_int threads;
    if (!own.thread)
        own.thread = TALLY(threads, 1) + 1;
    return own.thread;
}

void begin_sleep(const void *channel) {
    pthread_mutex_lock(&mutex);
    own = (struct sleeper){sleepers, channel, thread_id(), own.times + 1};
    sleepers = &own;
    pthread_mutex_unlock(&mutex);
}

int end_sleep(int result) {
    pthread_mutex_lock(&mutex);
    struct sleeper **link = &sleepers;
    while (*link != &own)
        link = &(*link)->next;
    *link = own.next;
    pthread_mutex_unlock(&mutex);
    return result;
}

void note_wake(const void *channel) {
    pthread_mutex_lock(&mutex);
    for (struct sleeper *each = sleepers; each; each = each->next)
        if (each->channel == channel)
            each->channel = NULL;
    pthread_mutex_unlock(&mutex);
}

long times_slept(int thread) {
    long times = -1;
    pthread_mutex_lock(&mutex);
    for (struct sleeper *each = sleepers; each; each = each->next)
        if (each->thread == thread && each->channel)
            times = each->times;
    pthread_mutex_unlock(&mutex);
    return times;
}

int watched_sem_init(watched_semaphore *semaphore, int is_shared, unsigned count) {
    (void)is_shared;
    semaphore->count = count;
    return pthread_mutex_init(&semaphore->mutex, NULL) ||
        pthread_cond_init(&semaphore->posted, NULL);
}

int watched_sem_destroy(watched_semaphore *semaphore) {
    return pthread_cond_destroy(&semaphore->posted) || pthread_mutex_destroy(&semaphore->mutex);
}

int watched_sem_wait(watched_semaphore *semaphore) {
    pthread_mutex_lock(&semaphore->mutex);
    while (semaphore->count == 0)
        pthread_cond_wait(&semaphore->posted, &semaphore->mutex);
    semaphore->count--;
    return pthread_mutex_unlock(&semaphore->mutex);
}

int watched_sem_post(watched_semaphore *semaphore) {
    pthread_mutex_lock(&semaphore->mutex);
    semaphore->count++;
    pthread_cond_broadcast(&semaphore->posted);
    return pthread_mutex_unlock(&semaphore->mutex);
}
#endif
