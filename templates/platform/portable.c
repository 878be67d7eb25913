//> macOS, the BSDs, WebAssembly and plain POSIX: a condition variable and a pipe

#if !defined(POOL__LINUX) && !defined(POOL__WINDOWS)
#if (defined(__FreeBSD__) || defined(__OpenBSD__)) && !defined(POOLGEN_PORTABLE)
#include <pthread_np.h>
#endif

struct pool__parker {
    atomic_uint state; /* written under the mutex */
    pthread_mutex_t mutex;
    pthread_cond_t signalled;
};

static void pool__open_parker(pool__parker *parker) {
    atomic_init(&parker->state, POOL__AWAKE);
    pthread_mutex_init(&parker->mutex, NULL);
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
#ifndef __APPLE__
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
#endif
    pthread_cond_init(&parker->signalled, &attributes);
    pthread_condattr_destroy(&attributes);
}

static void pool__close_parker(pool__parker *parker) {
    pthread_cond_destroy(&parker->signalled);
    pthread_mutex_destroy(&parker->mutex);
}

static struct timespec pool__timespec(int64_t time) {
    return (struct timespec){
        .tv_sec = pool__whole_seconds(time), .tv_nsec = (long)(time % POOL_SECONDS(1))};
}

static void pool__sleep_until(pool__parker *parker, int64_t deadline) {
#ifdef __APPLE__ /* its conditions know only the wall clock, but can wait for a span */
    int64_t left = deadline - pool__now();
    struct timespec span = pool__timespec(left > 0 ? left : 1);
    pthread_cond_timedwait_relative_np(&parker->signalled, &parker->mutex, &span);
#else
    struct timespec until = pool__timespec(deadline);
    pthread_cond_timedwait(&parker->signalled, &parker->mutex, &until);
#endif
}

static bool pool__park(pool__parker *parker, int64_t deadline) {
    pthread_mutex_lock(&parker->mutex);
    while (atomic_load(&parker->state) != POOL__SIGNALLED && !pool__has_passed(deadline)) {
        atomic_store(&parker->state, POOL__ASLEEP);
        if (deadline == POOL_FOREVER)
            pthread_cond_wait(&parker->signalled, &parker->mutex);
        else
            pool__sleep_until(parker, deadline);
    }
    bool signalled = atomic_load(&parker->state) == POOL__SIGNALLED;
    pthread_mutex_unlock(&parker->mutex);
    return signalled;
}

static bool pool__park_punctually(pool__parker *parker, int64_t deadline) {
    return pool__park(parker, deadline);
}

static void pool__unpark(pool__parker *parker) {
    pthread_mutex_lock(&parker->mutex);
    atomic_store(&parker->state, POOL__SIGNALLED);
    pthread_cond_signal(&parker->signalled);
    pthread_mutex_unlock(&parker->mutex);
}

/* What a new thread takes from the one that starts it. */
typedef struct pool__traits {
    int policy;
    struct sched_param rank;
#ifdef __APPLE__
    qos_class_t quality;
    int rank_in_quality;
#endif
} pool__traits;

static void pool__read_traits(pool__traits *traits) {
    *traits = (pool__traits){0};
    pthread_getschedparam(pthread_self(), &traits->policy, &traits->rank);
#ifdef __APPLE__
    pthread_get_qos_class_np(pthread_self(), &traits->quality, &traits->rank_in_quality);
#endif
}

static void pool__adopt_priority(const pool__traits *wanted) {
    pool__traits own;
    pool__read_traits(&own);
#ifdef __APPLE__ /* setting a policy takes a thread out of the quality classes for good */
    if (wanted->quality != QOS_CLASS_UNSPECIFIED) {
        if (own.quality != wanted->quality || own.rank_in_quality != wanted->rank_in_quality)
            pthread_set_qos_class_self_np(wanted->quality, wanted->rank_in_quality);
        return;
    }
#endif
    if (own.policy != wanted->policy || own.rank.sched_priority != wanted->rank.sched_priority)
        pthread_setschedparam(pthread_self(), wanted->policy, &wanted->rank);
}

static void pool__adopt_traits(const pool__traits *wanted, const char *name) {
    pool__adopt_priority(wanted);
    (void)name;
#if defined(POOLGEN_PORTABLE)
#elif defined(__APPLE__)
    pthread_setname_np(name);
#elif defined(__FreeBSD__) || defined(__OpenBSD__)
    pthread_set_name_np(pthread_self(), name);
#elif defined(__NetBSD__)
    pthread_setname_np(pthread_self(), "%s", (void *)name);
#endif
}

static bool pool__enable_barrier(void) {
    return false;
}

static void pool__barrier_everywhere(void) {
}

#if POOL__HAS_COMPLETIONS
#include <fcntl.h>

static bool pool__open_ends(int ends[2]) {
    if (pipe(ends) != 0)
        return false;
    for (int i = 0; i < 2; i++) {
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
        fcntl(ends[i], F_SETFL, O_NONBLOCK);
    }
    return true;
}
#endif

#if POOL__HAS_PER_CPU
static unsigned pool__cpus(void) {
#if defined(__FreeBSD__) && !defined(POOLGEN_PORTABLE)
    cpuset_t mask;
    if (pthread_getaffinity_np(pthread_self(), sizeof mask, &mask) == 0)
        return (unsigned)CPU_COUNT(&mask);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (unsigned)online : 1;
}
#endif
#endif /* portable */
