/* Included first, it makes glibc look like macOS to a pool and to the suite, so that the code
 * for macOS can run on Linux. */
#ifndef DARWIN_H
#define DARWIN_H

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#undef __linux__
#undef __GLIBC__
#undef __ELF__
#define __APPLE__ 1

#pragma GCC poison pthread_condattr_setclock sched_getaffinity syscall prctl eventfd

#define pthread_setname_np(name) pthread_setname_np(pthread_self(), name)

#define CLOCK_UPTIME_RAW CLOCK_MONOTONIC

typedef enum { QOS_CLASS_UNSPECIFIED, QOS_CLASS_UTILITY, QOS_CLASS_DEFAULT } qos_class_t;

/* Setting a policy makes it unspecified, for good. */
__attribute__((weak)) _Thread_local qos_class_t darwin_quality = QOS_CLASS_DEFAULT;

#define pthread_setschedparam(...)                                                                 \
    (darwin_quality = QOS_CLASS_UNSPECIFIED, pthread_setschedparam(__VA_ARGS__))

static inline int pthread_get_qos_class_np(pthread_t thread, qos_class_t *quality, int *rank) {
    if (!pthread_equal(thread, pthread_self()))
        abort();
    *quality = darwin_quality;
    *rank = 0;
    return 0;
}

static inline int pthread_set_qos_class_self_np(qos_class_t quality, int rank) {
    if (darwin_quality == QOS_CLASS_UNSPECIFIED || quality == QOS_CLASS_UNSPECIFIED || rank != 0)
        return EPERM;
    darwin_quality = quality;
    return 0;
}

static inline size_t darwin_stack(pthread_t thread, void **low) {
    pthread_attr_t attributes;
    size_t size;
    if (pthread_getattr_np(thread, &attributes) || pthread_attr_getstack(&attributes, low, &size))
        abort();
    pthread_attr_destroy(&attributes);
    return size;
}

static inline size_t pthread_get_stacksize_np(pthread_t thread) {
    void *low;
    return darwin_stack(thread, &low);
}

static inline void *pthread_get_stackaddr_np(pthread_t thread) {
    void *low;
    size_t size = darwin_stack(thread, &low);
    return (char *)low + size;
}

static inline int pthread_cond_timedwait_relative_np(
    pthread_cond_t *condition, pthread_mutex_t *mutex, const struct timespec *span) {
    enum { BILLION = 1000000000 };
    struct timespec until;
    if (span->tv_sec < 0 || span->tv_nsec < 0 || span->tv_nsec >= BILLION)
        abort();
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_sec += span->tv_sec + (until.tv_nsec + span->tv_nsec) / BILLION;
    until.tv_nsec = (until.tv_nsec + span->tv_nsec) % BILLION;
    return pthread_cond_clockwait(condition, mutex, CLOCK_MONOTONIC, &until);
}

#endif
