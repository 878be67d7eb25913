//> A worker's forks

/* Forks are linked through their futures, so a deque has no size and allocates nothing. The oldest
 * few, its stock, are shared: they are on a list under the lock, where thieves take them. While the
 * stock is full, later forks are private, on a stack that the owner pushes and pops with no lock
 * and no memory barrier. Once it runs low, `must_share` sends the owner to the lock.
 *
 * An owner that computes or blocks shares nothing more, so a thief raids it before it sleeps. To
 * push or pop, the owner stores `top` and then loads `must_share`. The thief, with that flag set,
 * makes every thread pass a barrier, and then loads `top`. The barrier falls either after the
 * owner's store, and the thief sees it, or before the owner's load, and the owner turns to the
 * lock. From then on no join can return without the lock, so every future on the stack is alive,
 * and the thief shares them all.
 *
 * Where the system has no such barrier, `must_share` is always set. */
enum { POOL__FULL_STOCK = 2 };

typedef struct pool__deque {
    _Alignas(POOL__CACHE_LINE) _Atomic(pool_future *) top; /* written by the owner alone */
    atomic_bool must_share; /* written under the lock */
    pool__job *root; /* of all private forks; the owner changes it only while there are none */

    _Alignas(POOL__CACHE_LINE) pool__mutex lock;
    /* Guarded by the lock. */
    pool__list shared; /* the oldest first */
    unsigned count;
    bool has_barrier;
    pool__list joiners; /* asleep in pool_join, for forks that the owner has stolen */

    /* Written under the lock, and seldom, for thieves to poll. */
    _Alignas(POOL__CACHE_LINE) atomic_bool has_stock;
    atomic_bool may_hide; /* there may be private forks */
} pool__deque;

/* A fork's word is its state alone: pending while private, running once shared. Until a thief ends
 * it, `top` and the lock give all the order that it needs. */
static void pool__mark_fork(pool_future *fork, pool_state state) {
    fork->word = state;
}

/* For the owner, who wrote it. */
static pool_future *pool__own_top(pool__deque *deque) {
    return atomic_load_explicit(&deque->top, memory_order_relaxed);
}

/* Publishes the stack to a thief's load. The compiler fence keeps the owner's next load after this
 * store; pool__barrier_everywhere does that for the processor. */
static void pool__set_top(pool__deque *deque, pool_future *top) {
    atomic_store_explicit(&deque->top, top, memory_order_release);
    atomic_signal_fence(memory_order_seq_cst);
}

/* For the owner, after pool__set_top. */
static bool pool__must_share(pool__deque *deque) {
    return atomic_load_explicit(&deque->must_share, memory_order_relaxed);
}

/* For the owner. Takes the fork if it is on top, and no thief can have been. */
static POOL__INLINE bool pool__pop_private(pool__deque *deque, pool_future *fork) {
    if (pool__own_top(deque) != fork)
        return false;
    pool__set_top(deque, fork->below);
    if (!pool__must_share(deque))
        return true;
    pool__set_top(deque, fork);
    return false;
}

/* The rest are called with the lock. */

/* For the owner, or a thief in a raid. */
static void pool__share_forks(pool__deque *deque) {
    POOL__ASSERT_HELD(&deque->lock);
    pool__link *last_shared = deque->shared.last;
    for (pool_future *fork = deque->top; fork && pool__state(fork) == POOL_PENDING;
         fork = fork->below, deque->count++) {
        pool__mark_fork(fork, POOL_RUNNING);
        fork->root = deque->root;
        pool__insert_after(&deque->shared, last_shared, &fork->link);
    }
}

/* In this order, so that a look without the lock sees forks on their way from hiding. */
static void pool__show_stock(pool__deque *deque, bool may_hide) {
    pool__show(&deque->has_stock, deque->count > 0);
    pool__show(&deque->may_hide, may_hide);
}

/* For the owner. Leaves no fork private, and with `pops` takes the newest. */
static pool_future *pool__restock(pool__deque *deque, bool pops) {
    pool__share_forks(deque);
    pool__set_top(deque, NULL);
    pool_future *newest = pops ? pool__future_at(deque->shared.last) : NULL;
    if (newest)
        pool__unlink(&deque->shared, &newest->link);
    deque->count -= newest != NULL;
    bool may_hide = deque->has_barrier && deque->count >= POOL__FULL_STOCK;
    pool__show_stock(deque, may_hide);
    atomic_store_explicit(&deque->must_share, !may_hide, memory_order_relaxed); /* see above */
    if (deque->count > 0)
        pool__wake_all(&deque->joiners);
    return newest;
}

/* For a thief that finds no stock. */
static void pool__raid(pool__deque *deque) {
    if (deque->count > 0 || !deque->may_hide)
        return;
    pool__barrier_everywhere();
    pool__share_forks(deque);
    pool__show_stock(deque, false);
}

/* Returns the oldest shared fork, or NULL. */
static pool_future *pool__take_stock(pool__deque *deque, struct pool__worker *thief) {
    pool_future *fork = pool__future_at(deque->shared.first);
    if (!fork)
        return NULL;
    fork->thief = thief;
    pool__unlink(&deque->shared, &fork->link);
    if (--deque->count == POOL__FULL_STOCK - 1)
        deque->must_share = true;
    if (deque->count == 0)
        deque->has_stock = false;
    return fork;
}

//> into future fields
pool_future *below; /* on the private stack */
struct pool__job *root; /* once shared: the submitted task that the fork is part of */
struct pool__worker *thief; /* once stolen; set under the deque's lock */
