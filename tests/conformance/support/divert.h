/* Included ahead of the pool and of the tests. It sends their calls for memory, threads,
 * descriptors and the time to the watched_ functions, which count them and can make them fail.
 * A name in parentheses, (malloc)(size), is not diverted. */
#ifndef DIVERT_H
#define DIVERT_H

#include "system.h"

#include <semaphore.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

void *watched_malloc(size_t size);
void *watched_calloc(size_t count, size_t size);
void *watched_aligned_alloc(size_t alignment, size_t size);
void *watched_realloc(void *block, size_t size);
void watched_free(void *block);
#define malloc(...) watched_malloc(__VA_ARGS__)
#define calloc(...) watched_calloc(__VA_ARGS__)
#define aligned_alloc(...) watched_aligned_alloc(__VA_ARGS__)
#define realloc(...) watched_realloc(__VA_ARGS__)
#define free(...) watched_free(__VA_ARGS__)

#if ON_POSIX
#include <sys/mman.h>

void *watched_mmap(void *at, size_t size, int access, int flags, int file, off_t offset);
int watched_munmap(void *block, size_t size);
int watched_pipe(int ends[2]);
int watched_close(int descriptor);
ssize_t watched_write(int descriptor, const void *data, size_t size);
int watched_pthread_create(
    pthread_t *thread, const pthread_attr_t *attributes, void *(*entry)(void *), void *argument);
int watched_pthread_join(pthread_t thread, void **result);
int watched_clock_gettime(clockid_t clock, struct timespec *time);
#define mmap(...) watched_mmap(__VA_ARGS__)
#define munmap(...) watched_munmap(__VA_ARGS__)
#define pipe(...) watched_pipe(__VA_ARGS__)
#define close(...) watched_close(__VA_ARGS__)
#define write(...) watched_write(__VA_ARGS__)
#define pthread_create(...) watched_pthread_create(__VA_ARGS__)
#define pthread_join(...) watched_pthread_join(__VA_ARGS__)
#define clock_gettime(...) watched_clock_gettime(__VA_ARGS__)
#elif !defined(IN_TESTS) /* the tests are spared the macros of <windows.h> */
#include "divert_windows.h"
#endif

#if ON_LINUX
#include <sys/eventfd.h>

int watched_eventfd(unsigned count, int flags);
#define eventfd(...) watched_eventfd(__VA_ARGS__)
#else
/* With no /proc to ask, sleepers.c must hear of every sleep. */
#define pthread_cond_wait(on, ...) SLEEPING(on, (pthread_cond_wait)(on, __VA_ARGS__))
#define pthread_cond_timedwait(on, ...) SLEEPING(on, (pthread_cond_timedwait)(on, __VA_ARGS__))
#define pthread_cond_timedwait_relative_np(on, ...)                                                \
    SLEEPING(on, (pthread_cond_timedwait_relative_np)(on, __VA_ARGS__))
#define pthread_cond_signal(on) (note_wake(on), (pthread_cond_signal)(on))
#define pthread_cond_broadcast(on) (note_wake(on), (pthread_cond_broadcast)(on))

/* That includes a wait for a semaphore, and macOS has no unnamed ones. */
typedef struct watched_semaphore {
    pthread_mutex_t mutex;
    pthread_cond_t posted;
    unsigned count;
} watched_semaphore;

int watched_sem_init(watched_semaphore *semaphore, int is_shared, unsigned count);
int watched_sem_destroy(watched_semaphore *semaphore);
int watched_sem_wait(watched_semaphore *semaphore);
int watched_sem_post(watched_semaphore *semaphore);
#define sem_t watched_semaphore
#define sem_init(...) watched_sem_init(__VA_ARGS__)
#define sem_destroy(...) watched_sem_destroy(__VA_ARGS__)
#define sem_wait(...) watched_sem_wait(__VA_ARGS__)
#define sem_post(...) watched_sem_post(__VA_ARGS__)
#endif

#endif
