//> Spinning before a sleep

/* Sets a flag that others poll, but leaves them its cache line if nothing changes. */
static void pool__show(atomic_bool *flag, bool value) {
    if (*flag != value)
        *flag = value;
}

/* One thread's history of one kind of wait. A spin that fails makes the thread sleep straight away
 * the next few times, and more after each failure, so a trickle or a single CPU pays little. */
typedef struct pool__spinner {
    unsigned penalty; /* what the last failure cost */
    unsigned skips; /* waits left before the next spin */
    bool yields; /* the thread that it waits for often shares its CPU */
    int64_t began, until; /* the latest wait, and its spin */
    int64_t earned; /* the least that the next spin lasts */
} pool__spinner;

enum { POOL__MAX_PENALTY = 255 };

/* Pauses between two looks. Each look takes a cache line away from the thread that is being
 * watched, so where throughput matters more than latency it is better to let a batch build up. */
enum { POOL__EAGER_POLL = 1, POOL__LAZY_POLL = 128 };

/* Two threads that answer each other would both go on sleeping, where a wake-up takes longer than a
 * spin. So in quick succession, one that has just woken the other waits for it to come. */
static int64_t pool__spin_span(pool__spinner *spinner, int64_t now) {
    bool expects_sleeper =
        pool__has_woken_a_sleeper && (now - spinner->began) / 2 < POOL__LONG_SPIN;
    pool__has_woken_a_sleeper = false;
    spinner->began = now;
    //> NOLINTNEXTLINE(bugprone-branch-clone): the two are equal when the spec sets `spin`
    return expects_sleeper ? POOL__LONG_SPIN : POOL__SPIN;
}

/* Loops tend to come in a row, and the next comes only when the slowest piece has ended. So a
 * helper may spin for up to half as long as it has worked, whatever became of its earlier spins. */
static void pool__earn_spin(pool__spinner *spinner, int64_t worked) {
    spinner->earned = worked / 2 < POOL__LONG_SPIN ? worked / 2 : POOL__LONG_SPIN;
    spinner->skips = worked > POOL__SPIN / 4 ? 0 : spinner->skips;
}

static bool pool__start_spin(pool__spinner *spinner, int64_t deadline) {
    if (POOL__SPIN == 0)
        return false;
    int64_t now = pool__now();
    int64_t limit = pool__later(now, pool__spin_span(spinner, now));
#if POOL__HAS_LOOPS
    limit = limit - now > spinner->earned ? limit : pool__later(now, spinner->earned);
    spinner->earned = 0;
#endif
    if (spinner->skips > 0) {
        spinner->skips--;
        return false;
    }
    spinner->until = limit < deadline ? limit : deadline;
    spinner->penalty /= 2;
    return now < deadline;
}

/* Pauses, and returns false once the spin has failed. */
static bool pool__spin(pool__spinner *spinner, unsigned pauses) {
    pool__relax(pauses);
#if POOL__HAS_LANES
    if (spinner->yields)
        pool__yield();
#endif
    if (pool__now() < spinner->until)
        return true;
    spinner->penalty = (spinner->penalty * 4 + 3) & POOL__MAX_PENALTY;
    spinner->skips = spinner->penalty;
    return false;
}
