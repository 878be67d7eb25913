//> The lock

enum { POOL__PAUSES = 6, POOL__YIELDS = 4 };

/* Waits for another thread to take a few steps. It ends by sleeping, so that the other thread runs
 * even if it shares this CPU at a lower priority. */
POOL__OUT_OF_LINE static void pool__back_off(unsigned attempt) {
    if (attempt < POOL__PAUSES)
        pool__relax(4U << attempt);
    else if (attempt < POOL__PAUSES + POOL__YIELDS)
        pool__yield();
    else
        pool__nap(attempt < 16 ? 50000 : 1000000);
}

/* After a lost compare-and-swap, which leaves the winner a run on a warm cache line. A thread that
 * does little else, and so loses one call after another, leaves it a long one. */
POOL__OUT_OF_LINE static void pool__give_way(unsigned losses) {
    enum { POOL__FREQUENT_LOSS = 600 /* ns */, POOL__LONG_RUN = 128 /* pauses */ };
    static _Thread_local int64_t last_loss;
    if (losses == 0 && pool__now() - last_loss < POOL__FREQUENT_LOSS) {
        pool__relax(POOL__LONG_RUN);
        pool__yield();
    } else {
        pool__relax(4U << (losses < POOL__PAUSES ? losses : POOL__PAUSES));
    }
    last_loss = pool__now();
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
    /* Guarded by the lock itself. */
    pool__list sleepers;
    pool__waiter *to_unpark; /* those whose watches have fired under it */
} pool__mutex;

typedef struct pool__contender {
    pool__link link;
    bool insists;
    pool__parker parker;
} pool__contender;

enum { POOL__PAUSES_TO_RELEASE = 32, POOL__MOST_WOKEN = 2, POOL__LOSSES_TO_INSIST = 2 };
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
    pool__contender *sleeper = POOL__OWNER(mutex->sleepers.first, pool__contender, link);
    pool__unlink(&mutex->sleepers, &sleeper->link);
    mutex->woken++;
    if (!sleeper->insists)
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
    pool__contender own = {.insists = insists};
    pool__open_parker(&own.parker);
    pool__link *earlier = NULL;
    do
        own.link.next = earlier;
    while (!atomic_compare_exchange_weak(&mutex->arrivals, &earlier, &own.link));

    if (!earlier)
        pool__relax(POOL__PAUSES_TO_RELEASE); /* so that the first look rarely comes too soon */
    int64_t watch = POOL__FIRST_WATCH;
    do {
        if (!earlier && pool__try_acquire(mutex))
            pool__let_go(mutex);
        watch = watch < POOL__LONGEST_WATCH ? 2 * watch : watch;
    } while (!pool__park(&own.parker, earlier ? POOL_FOREVER : pool__deadline(watch)));
    pool__close_parker(&own.parker);
    mutex->woken--;
}

static _Thread_local int64_t pool__last_contention;

/* A thread that is always at the lock gains by offering its CPU to a holder that has lost its own.
 * One that comes now and then would only wait out another's time slice, so it sleeps instead. */
static unsigned pool__attempts_before_sleep(void) {
    int64_t before = pool__last_contention;
    pool__last_contention = pool__now();
    bool is_frequent = pool__last_contention - before < POOL__FREQUENT_CONTENTION;
    return is_frequent ? POOL__PAUSES + POOL__YIELDS : POOL__PAUSES;
}

POOL__RARE static void pool__acquire_contended(pool__mutex *mutex) {
    unsigned attempts = pool__attempts_before_sleep();
    for (unsigned losses = 0; losses <= POOL__LOSSES_TO_INSIST; losses++) {
        for (unsigned attempt = 0; attempt < attempts; attempt++) {
            pool__back_off(attempt);
            /* A look first leaves the holder its cache line, but one that is always at the lock has
             * it again by the time of the exchange. So every other attempt does without. */
            if ((attempt % 2 == 1 || !mutex->is_held) && pool__try_acquire(mutex))
                return;
            if (attempt + 1 >= POOL__PAUSES && pool__has_arrivals(mutex))
                break; /* someone has outwaited this holder already, so a yield will not do */
        }
        pool__sleep_on_mutex(mutex, losses == POOL__LOSSES_TO_INSIST);
        attempts = POOL__PAUSES;
    }
}

#ifdef POOLGEN_ASSERT_LOCKS
/* For poolgen's own tests. */
static _Thread_local const pool__mutex *pool__locks_held[6];
static _Thread_local unsigned pool__lock_depth;

static void pool__note_lock(const pool__mutex *from, const pool__mutex *to) {
    for (size_t i = 0; i < sizeof pool__locks_held / sizeof *pool__locks_held; i++) {
        if (pool__locks_held[i] == from) {
            pool__locks_held[i] = to;
            pool__lock_depth += (unsigned)!from - (unsigned)!to;
            return;
        }
    }
    abort();
}

#define POOL__ASSERT_HELD(mutex) pool__note_lock(mutex, mutex)
#define POOL__ASSERT_NONE_HELD() (pool__lock_depth ? abort() : (void)0)
#define POOL__NOTE_LOCK(from, to) pool__note_lock(from, to)
#else
#define POOL__ASSERT_HELD(mutex) ((void)(mutex))
#define POOL__ASSERT_NONE_HELD() ((void)0)
#define POOL__NOTE_LOCK(from, to) ((void)0)
#endif

POOL__OUT_OF_LINE static void pool__lock(pool__mutex *mutex) {
    if (!pool__try_acquire(mutex))
        pool__acquire_contended(mutex);
    POOL__NOTE_LOCK(NULL, mutex);
}

static bool pool__try_lock(pool__mutex *mutex) {
    bool is_acquired = !mutex->is_held && pool__try_acquire(mutex);
    if (is_acquired)
        POOL__NOTE_LOCK(NULL, mutex);
    return is_acquired;
}

/* For a thread that may lose its reason meanwhile. The first few attempts may pause and fail. */
static bool pool__attempt_lock(pool__mutex *mutex, unsigned attempt) {
    if (attempt == POOL__PAUSES) {
        pool__lock(mutex);
    } else if (!pool__try_lock(mutex)) {
        pool__back_off(attempt);
        return false;
    }
    return true;
}

/* The lock may be freed as soon as it is let go, so what follows touches only the waiters. */
static void pool__unlock(pool__mutex *mutex) {
    POOL__NOTE_LOCK(mutex, NULL);
    pool__waiter *to_unpark = mutex->to_unpark;
    mutex->to_unpark = NULL;
    pool__let_go(mutex);
    if (to_unpark)
        pool__unpark_chain(to_unpark);
}

/* Waits for whoever has it now. */
static void pool__pass_through(pool__mutex *mutex) {
    pool__lock(mutex);
    pool__unlock(mutex);
}

/* These are called with the lock of the list. The waiters wake once it is free. */

static void pool__wake(pool__watch *watch, int verdict) {
    POOL__ASSERT_HELD(watch->lock);
    watch->verdict = verdict;
    pool__fire(watch, &watch->lock->to_unpark);
}

static void pool__wake_all(pool__list *list) {
    while (list->first)
        pool__wake(pool__watch_at(list->first), 0);
}
