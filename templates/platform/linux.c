//> Linux: the kernel's own calls
//> Nothing here needs _GNU_SOURCE, which is too late after a precompiled header or in a unity build.

#ifdef POOL__LINUX
#include <sys/prctl.h>
#include <sys/syscall.h>

#pragma GCC diagnostic push /* a header that came first may have hidden it */
#pragma GCC diagnostic ignored "-Wredundant-decls"
long syscall(long number, ...);
#pragma GCC diagnostic pop

/* From <linux/futex.h>, which a libc need not ship. */
enum { POOL__FUTEX_WAKE_PRIVATE = 129, POOL__FUTEX_WAIT_BITSET_PRIVATE = 137 };
enum { POOL__FUTEX_WAKE_OP_PRIVATE = 133, POOL__FUTEX_OP_SET_ZERO = 0 };

/* A time-out is two of the kernel's longs, however wide the libc's time_t is. riscv32 has only the
 * 64-bit call, which musl also names SYS_futex. */
#if defined(SYS_futex_time64) && (!defined(SYS_futex) || SYS_futex == SYS_futex_time64)
#define POOL__SYS_FUTEX SYS_futex_time64
typedef int64_t pool__futex_time;
#elif defined(__x86_64__)
#define POOL__SYS_FUTEX SYS_futex
typedef int64_t pool__futex_time; /* on x32 too */
#else
#define POOL__SYS_FUTEX SYS_futex
typedef long pool__futex_time;
#endif

struct pool__parker {
    atomic_uint state;
};

static void pool__open_parker(pool__parker *parker) {
    atomic_init(&parker->state, POOL__AWAKE);
}

static void pool__close_parker(pool__parker *parker) {
}

static bool pool__park(pool__parker *parker, int64_t deadline) {
    unsigned awake = POOL__AWAKE;
    atomic_compare_exchange_strong(&parker->state, &awake, POOL__ASLEEP);
    for (unsigned seen; (seen = atomic_load(&parker->state)) != POOL__SIGNALLED;) {
        if (pool__has_passed(deadline))
            return false;
        pool__futex_time until[2] = {
            pool__whole_seconds(deadline), (long)(deadline % POOL_SECONDS(1))};
        syscall(POOL__SYS_FUTEX, &parker->state, POOL__FUTEX_WAIT_BITSET_PRIVATE, seen,
            deadline == POOL_FOREVER ? NULL : until, NULL, UINT_MAX);
    }
    return true;
}

/* Taking 1 signals an owner that is awake. For a sleeper the kernel sets the signal as it wakes it,
 * so the parker cannot be gone before the system call, which valgrind would report. The signal is 0
 * because an emulator may write it in its own byte order. Where that call is refused, a plain one
 * names an address that may be dead: at worst it wakes a later sleeper there, for nothing. */
static void pool__unpark(pool__parker *parker) {
    if (atomic_fetch_sub(&parker->state, 1) != POOL__ASLEEP ||
        syscall(POOL__SYS_FUTEX, &parker->state, POOL__FUTEX_WAKE_OP_PRIVATE, 1, 0L, &parker->state,
            POOL__FUTEX_OP_SET_ZERO) >= 0)
        return;
    atomic_store(&parker->state, POOL__SIGNALLED);
    syscall(POOL__SYS_FUTEX, &parker->state, POOL__FUTEX_WAKE_PRIVATE, 1);
}

/* By default a wake-up may be 50 us late. The slack is put back, since tasks would pass it on. */
static bool pool__park_punctually(pool__parker *parker, int64_t deadline) {
    int slack = deadline == POOL_FOREVER ? 0 : prctl(PR_GET_TIMERSLACK, 0UL, 0UL, 0UL, 0UL);
    if (slack > 1)
        prctl(PR_SET_TIMERSLACK, 1UL, 0UL, 0UL, 0UL);
    bool signalled = pool__park(parker, deadline);
    if (slack > 1)
        prctl(PR_SET_TIMERSLACK, (unsigned long)slack, 0UL, 0UL, 0UL);
    return signalled;
}

/* What a new thread takes from the one that starts it. */
typedef struct pool__traits {
    unsigned long affinity[1024 / sizeof(long)]; /* 8,192 CPUs, the most that Linux supports */
    int nice, policy, priority, timer_slack;
} pool__traits;

static void pool__read_traits(pool__traits *traits) {
    enum { POOL__RESET_ON_FORK = 0x40000000, POOL__DEADLINE = 6 }; /* from <linux/sched.h> */
    *traits = (pool__traits){.nice = 20 - (int)syscall(SYS_getpriority, 0, 0),
        .policy = (int)syscall(SYS_sched_getscheduler, 0),
        .timer_slack = prctl(PR_GET_TIMERSLACK, 0UL, 0UL, 0UL, 0UL)};
    syscall(SYS_sched_getparam, 0, &traits->priority);
    syscall(SYS_sched_getaffinity, 0, sizeof traits->affinity, traits->affinity);
    if (traits->policy > 0 &&
        (traits->policy & POOL__RESET_ON_FORK)) { /* it passes on no privilege */
        traits->policy &= ~POOL__RESET_ON_FORK;
        if (traits->priority > 0 || traits->policy == POOL__DEADLINE)
            traits->policy = traits->priority = traits->nice = 0;
        if (traits->nice < 0)
            traits->nice = 0;
    }
}

/* Sets only what differs, since a seccomp filter may kill for the mere call. */
static void pool__adopt_traits(const pool__traits *wanted, const char *name) {
    pool__traits own;
    pool__read_traits(&own);
    if (memcmp(own.affinity, wanted->affinity, sizeof own.affinity) != 0)
        syscall(SYS_sched_setaffinity, 0, sizeof wanted->affinity, wanted->affinity);
    if (own.nice != wanted->nice)
        syscall(SYS_setpriority, 0, 0, wanted->nice);
    if (own.policy != wanted->policy || own.priority != wanted->priority)
        pthread_setschedparam(pthread_self(), wanted->policy,
            &(struct sched_param){.sched_priority = wanted->priority});
    if (own.timer_slack != wanted->timer_slack && wanted->timer_slack > 0)
        prctl(PR_SET_TIMERSLACK, (unsigned long)wanted->timer_slack, 0UL, 0UL, 0UL);
    prctl(PR_SET_NAME, name, 0UL, 0UL, 0UL);
}

#if POOL__HAS_STEALING
#ifdef __ANDROID__
#include <android/api-level.h>
#endif

/* From <linux/membarrier.h>. */
enum { POOL__MEMBARRIER_PRIVATE_EXPEDITED = 8, POOL__MEMBARRIER_REGISTER = 16 };

static bool pool__membarrier(int command) {
    return syscall(SYS_membarrier, command, 0, 0) == 0;
}

static bool pool__enable_barrier(void) {
#ifdef __ANDROID__
    if (android_get_device_api_level() < 29) /* before Android 10, the call may kill an app */
        return false;
#endif
    return pool__membarrier(POOL__MEMBARRIER_REGISTER) &&
        pool__membarrier(POOL__MEMBARRIER_PRIVATE_EXPEDITED);
}

static void pool__barrier_everywhere(void) {
    /* Once enabled, only a later seccomp filter or a kernel out of memory refuses it. Then outwait
     * the stores in flight, which take nanoseconds, by a whole scheduler tick. */
    if (!pool__membarrier(POOL__MEMBARRIER_PRIVATE_EXPEDITED))
        pool__nap(10000000);
}
#endif

#if POOL__HAS_COMPLETIONS
#include <sys/eventfd.h>

static bool pool__open_ends(int ends[2]) {
    ends[0] = ends[1] = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    return ends[0] >= 0;
}
#endif
#endif /* POOL__LINUX */
