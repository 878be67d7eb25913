//> The lock

enum { POOL__PAUSES = 6, POOL__YIELDS = 4 };

/* Waits for another thread to take a few steps. It ends by sleeping, so that the other thread runs
 * even if it shares this CPU at a lower priority. */
static void pool__back_off(unsigned attempt) {
    if (attempt < POOL__PAUSES)
        pool__relax(4U << attempt);
    else if (attempt < POOL__PAUSES + POOL__YIELDS)
        pool__yield();
    else
        pool__nap(attempt < 16 ? 50000 : 1000000);
}

/* Held for a few steps at a time, never around user code. With no sleeper it takes one exchange to
 * acquire and one store to release, after which it may be freed.
 *
 * A loser stays away for longer and longer, which leaves the winner a run of operations on a warm
 * cache line, and then sleeps. A release wakes the sleeper that has waited longest, unless a few
 * are on their way already: each of those will release in its turn. One that keeps losing insists,
 * and is then handed the lock, so none starves.
 *
 * A release looks for sleepers before its store, since it may touch nothing after. So it can miss
 * one that arrives in between. The first to arrive therefore keeps watch: it wakes now and then,
 * and if the lock is free it takes and releases it, which sees them all. */
typedef struct pool__mutex {
    atomic_bool is_held;
    atomic_uint woken; /* sleepers that have been woken, and have yet to run */
    _Atomic(pool__link *) arrivals; /* sleepers that no holder has seen yet, the newest first */
    pool__list sleepers; /* guarded by the lock itself */
} pool__mutex;

enum { POOL__MOST_WOKEN = 2, POOL__LOSSES_TO_INSIST = 2, POOL__INSISTS = 1 };
enum { POOL__FREQUENT_CONTENTION = 500000 }; /* ns */
enum { POOL__FIRST_WATCH = 100000, POOL__LONGEST_WATCH = 800000 }; /* ns */

static bool pool__try_acquire(pool__mutex *mutex) {
    /* Pairs with the store that released it. */
    return !atomic_exchange_explicit(&mutex->is_held, true, memory_order_acquire);
}

/* A hint, which orders nothing. */
static bool pool__has_arrivals(pool__mutex *mutex) {
    return atomic_load_explicit(&mutex->arrivals, memory_order_relaxed) != NULL;
}

/* For the holder. */
static bool pool__should_wake(pool__mutex *mutex) {
    return mutex->sleepers.first && mutex->woken < POOL__MOST_WOKEN;
}

POOL__RARE static void pool__release_to_sleeper(pool__mutex *mutex) {
    pool__link *oldest = NULL;
    for (pool__link *link = atomic_exchange(&mutex->arrivals, NULL), *next; link; link = next) {
        next = link->next;
        link->next = oldest;
        oldest = link;
    }
    for (pool__link *next; oldest; oldest = next) {
        next = oldest->next;
        pool__append(&mutex->sleepers, oldest);
    }
    if (!pool__should_wake(mutex)) {
        atomic_store_explicit(&mutex->is_held, false, memory_order_release);
        return;
    }
    pool__waiter *sleeper = pool__waiter_at(mutex->sleepers.first);
    pool__unlink(&mutex->sleepers, &sleeper->link);
    mutex->woken++;
    if (sleeper->verdict != POOL__INSISTS)
        atomic_store_explicit(&mutex->is_held, false, memory_order_release);
    pool__unpark(&sleeper->parker);
}

static inline void pool__let_go(pool__mutex *mutex) {
    if (pool__has_arrivals(mutex) || pool__should_wake(mutex))
        pool__release_to_sleeper(mutex);
    else
        atomic_store_explicit(&mutex->is_held, false, memory_order_release);
}

/* One that insists returns with the lock. */
static void pool__sleep_on_mutex(pool__mutex *mutex, bool insists) {
    pool__waiter waiter = {.verdict = insists ? POOL__INSISTS : 0};
    pool__open_parker(&waiter.parker);
    pool__link *earlier = NULL;
    do
        waiter.link.next = earlier;
    while (!atomic_compare_exchange_weak(&mutex->arrivals, &earlier, &waiter.link));

    int64_t watch = POOL__FIRST_WATCH;
    do {
        if (!earlier && pool__try_acquire(mutex))
            pool__let_go(mutex);
        watch = watch < POOL__LONGEST_WATCH ? 2 * watch : watch;
    } while (!pool__park(&waiter.parker, earlier ? POOL_FOREVER : pool__deadline(watch)));
    pool__close_parker(&waiter.parker);
    mutex->woken--;
}

static _Thread_local int64_t pool__last_contention;

/* A thread that is always at the lock gains by offering its CPU to a holder that has lost its own.
 * One that comes now and then would only wait out another's time slice, so it sleeps instead. */
static unsigned pool__attempts_before_sleep(unsigned naps) {
    int64_t before = pool__last_contention;
    pool__last_contention = pool__now();
    bool is_frequent = pool__last_contention - before < POOL__FREQUENT_CONTENTION;
#if POOL__HAS_LANES
    is_frequent &= pool__may_yield(pool__last_contention);
#endif
    return is_frequent ? POOL__PAUSES + POOL__YIELDS + naps : POOL__PAUSES;
}

POOL__RARE static void pool__acquire_contended(pool__mutex *mutex, unsigned naps) {
    unsigned attempts = pool__attempts_before_sleep(naps);
    for (unsigned losses = 0; losses <= POOL__LOSSES_TO_INSIST; losses++) {
        for (unsigned attempt = 0; attempt < attempts; attempt++) {
            pool__back_off(attempt);
            /* A look first, which leaves the holder its cache line. It orders nothing. */
            if (!atomic_load_explicit(&mutex->is_held, memory_order_relaxed) &&
                pool__try_acquire(mutex))
                return;
            if (pool__has_arrivals(mutex))
                break; /* someone has outwaited this holder already */
        }
        pool__sleep_on_mutex(mutex, losses == POOL__LOSSES_TO_INSIST);
        attempts = POOL__PAUSES;
    }
}

#ifdef POOLGEN_ASSERT_LOCKS
/* For poolgen's own tests. A thread holds at most the pool's lock and one other. */
static _Thread_local const pool__mutex *pool__locks_held[2];

static void pool__note_lock(const pool__mutex *from, const pool__mutex *to) {
    if (pool__locks_held[0] != from && pool__locks_held[1] != from)
        abort();
    pool__locks_held[pool__locks_held[0] != from] = to;
}

#define POOL__ASSERT_HELD(mutex) pool__note_lock(mutex, mutex)
#define POOL__ASSERT_NONE_HELD() (pool__locks_held[0] || pool__locks_held[1] ? abort() : (void)0)
#define POOL__NOTE_LOCK(from, to) pool__note_lock(from, to)
#else
#define POOL__ASSERT_HELD(mutex) ((void)0)
#define POOL__ASSERT_NONE_HELD() ((void)0)
#define POOL__NOTE_LOCK(from, to) ((void)0)
#endif

static inline void pool__acquire(pool__mutex *mutex) {
    if (!pool__try_acquire(mutex))
        pool__acquire_contended(mutex, 0);
    POOL__NOTE_LOCK(NULL, mutex);
}

#if POOL__HAS_HELD_JOBS
enum { POOL__NAPS = 4, POOL__PATIENCE = 64 };

/* For work that touches many cache lines under the lock. A loser stays away long enough for the
 * winner to do dozens of operations on them, and longer if no one waits for its result. */
static inline void pool__acquire_patiently(pool__mutex *mutex, bool may_nap) {
    if (!pool__try_acquire(mutex)) {
        pool__relax(POOL__PATIENCE);
        pool__acquire_contended(mutex, may_nap ? POOL__NAPS : 0);
    }
    POOL__NOTE_LOCK(NULL, mutex);
}
#endif

static inline void pool__release(pool__mutex *mutex) {
    POOL__NOTE_LOCK(mutex, NULL);
    pool__let_go(mutex);
}
