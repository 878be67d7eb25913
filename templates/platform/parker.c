//> The parker: a futex on Linux, a mutex and a condition variable elsewhere.

/* A parker carries one signal to one thread. Its owner may close it once pool__park has returned
 * true, or if no one will unpark it. */
enum { POOL__AWAKE, POOL__ASLEEP, POOL__SIGNALLED };

/* Clamped to what a 32-bit time_t holds, which is 68 years of uptime. */
static long pool__whole_seconds(int64_t time) {
    int64_t seconds = time / POOL_SECONDS(1);
    return seconds < INT32_MAX ? (long)seconds : INT32_MAX;
}

#if defined(__linux__) && !defined(POOLGEN_PORTABLE)
#include <sys/syscall.h>
#endif

/* Not on x32, whose SYS_futex takes a wider time-out, nor on riscv32, which has none. */
#if defined(__linux__) && !defined(POOLGEN_PORTABLE) && defined(SYS_futex) &&                      \
    !(defined(__x86_64__) && defined(__ILP32__))
/* From <linux/futex.h>, which a libc need not ship. */
enum { POOL__FUTEX_WAKE_OP_PRIVATE = 133, POOL__FUTEX_WAIT_BITSET_PRIVATE = 137 };
enum { POOL__FUTEX_OP_SET_SIGNALLED = POOL__SIGNALLED << 12 };

typedef struct pool__parker {
    atomic_uint state;
} pool__parker;

static void pool__open_parker(pool__parker *parker) {
    atomic_init(&parker->state, POOL__AWAKE);
}

static void pool__close_parker(pool__parker *parker) {
    (void)parker;
}

/* Returns false if the deadline came first. */
static bool pool__park(pool__parker *parker, int64_t deadline) {
    unsigned awake = POOL__AWAKE;
    atomic_compare_exchange_strong(&parker->state, &awake, POOL__ASLEEP);
    for (unsigned seen; (seen = atomic_load(&parker->state)) != POOL__SIGNALLED;) {
        if (pool__has_passed(deadline))
            return false;
        /* SYS_futex takes two longs, however wide the libc's time_t is. */
        long until[2] = {pool__whole_seconds(deadline), (long)(deadline % POOL_SECONDS(1))};
        syscall(SYS_futex, &parker->state, POOL__FUTEX_WAIT_BITSET_PRIVATE, seen,
            deadline == POOL_FOREVER ? NULL : until, NULL, UINT_MAX);
    }
    return true;
}

/* For a sleeper the sum is not yet the signal. The kernel sets that as it wakes it, so the parker
 * cannot be gone before the system call. */
static void pool__unpark(pool__parker *parker) {
    if (atomic_fetch_add(&parker->state, POOL__SIGNALLED) == POOL__ASLEEP)
        syscall(SYS_futex, &parker->state, POOL__FUTEX_WAKE_OP_PRIVATE, 1, 0L, &parker->state,
            POOL__FUTEX_OP_SET_SIGNALLED);
}
#else
typedef struct pool__parker {
    atomic_uint state; /* written under the mutex */
    pthread_mutex_t mutex;
    pthread_cond_t signalled;
} pool__parker;

static void pool__open_parker(pool__parker *parker) {
    atomic_init(&parker->state, POOL__AWAKE);
    pthread_mutex_init(&parker->mutex, NULL);
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&parker->signalled, &attributes);
    pthread_condattr_destroy(&attributes);
}

static void pool__close_parker(pool__parker *parker) {
    pthread_cond_destroy(&parker->signalled);
    pthread_mutex_destroy(&parker->mutex);
}

/* Returns false if the deadline came first. */
static bool pool__park(pool__parker *parker, int64_t deadline) {
    struct timespec until = {
        .tv_sec = pool__whole_seconds(deadline), .tv_nsec = (long)(deadline % POOL_SECONDS(1))};
    pthread_mutex_lock(&parker->mutex);
    while (atomic_load(&parker->state) != POOL__SIGNALLED && !pool__has_passed(deadline)) {
        atomic_store(&parker->state, POOL__ASLEEP);
        if (deadline == POOL_FOREVER)
            pthread_cond_wait(&parker->signalled, &parker->mutex);
        else
            pthread_cond_timedwait(&parker->signalled, &parker->mutex, &until);
    }
    bool signalled = atomic_load(&parker->state) == POOL__SIGNALLED;
    pthread_mutex_unlock(&parker->mutex);
    return signalled;
}

static void pool__unpark(pool__parker *parker) {
    pthread_mutex_lock(&parker->mutex);
    atomic_store(&parker->state, POOL__SIGNALLED);
    pthread_cond_signal(&parker->signalled);
    pthread_mutex_unlock(&parker->mutex);
}
#endif

/* Whether pool__park would return true at once. */
static bool pool__is_unparked(const pool__parker *parker) {
    return atomic_load(&parker->state) == POOL__SIGNALLED;
}

#if POOL__HAS_HANDOFF
/* Whether its owner has stopped spinning, so that an unpark would need the system. */
static bool pool__is_parked(const pool__parker *parker) {
    return atomic_load(&parker->state) == POOL__ASLEEP;
}
#endif
