//> The lock.

/* Waits for another thread to take a few steps. It ends by sleeping, so that the other thread runs
 * even if it shares this CPU at a lower priority. */
static void pool__back_off(unsigned attempt) {
    if (attempt < 6)
        pool__relax(4U << attempt);
    else if (attempt < 12)
        pool__yield();
    else
        pool__nap(50000);
}

/* Held for a few steps at a time, never around user code. It keeps no list of waiters, so a release
 * is one store, after which the lock may be freed. Losers stay away for longer and longer, which
 * leaves the winner a run of operations on a warm cache line. */
typedef atomic_bool pool__mutex;

POOL__RARE static void pool__acquire_contended(pool__mutex *mutex) {
    unsigned attempt = 0;
    do
        pool__back_off(attempt++);
    while (atomic_exchange_explicit(mutex, true, memory_order_acquire));
}

static void pool__acquire(pool__mutex *mutex) {
    if (atomic_exchange_explicit(mutex, true, memory_order_acquire))
        pool__acquire_contended(mutex);
}

static void pool__release(pool__mutex *mutex) {
    atomic_store_explicit(mutex, false, memory_order_release);
}
