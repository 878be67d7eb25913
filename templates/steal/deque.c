//> A worker's forks

/* Forks are linked through their futures, so a deque has no size and allocates nothing. A fork is
 * first private, on a stack that the owner pushes and pops with no lock and no memory barrier. It
 * may then be shared, on a list under the lock, where thieves take the oldest.
 *
 * To pop, the owner stores `top` and then loads `raided`. A thief that finds nothing shared does
 * the mirror image: it stores `raided`, makes every thread pass a barrier, and then loads `top`.
 * The barrier falls either after the owner's store, and the thief sees the fork gone, or before the
 * owner's load, and the owner turns to the lock. They never both take it. From then on no join can
 * return without the lock, so every future on the stack is alive, and the thief shares them all.
 * `raided` stays set, and further thieves need no barrier, until the owner has emptied its stack.
 *
 * Where the system has no such barrier, `raided` is always set, and every join takes the lock. */

/* Why a fork must take its slow path. */
enum {
    POOL__WATCHED = 1, /* a thread sleeps, or could be started; changed under the pool's lock */
    POOL__NO_BARRIER = 2
};

typedef _Atomic(struct pool__worker *) pool__source;

typedef struct pool__deque {
    _Alignas(POOL__CACHE_LINE) _Atomic(pool_future *) top; /* written by the owner alone */
    atomic_bool raided; /* written under the lock */
    atomic_uint alert;
    pool_future *root; /* of all private forks; the owner changes it only while there are none */

    _Alignas(POOL__CACHE_LINE) pool__mutex lock;
    /* Guarded by the lock. The atomic ones are also read without it. */
    _Atomic(pool_future *) oldest;
    pool_future *newest;
    _Atomic(pool_future *) top_seen; /* what was on top at the last sharing */
    bool has_barrier;
} pool__deque;

static void pool__open_deque(pool__deque *deque, bool has_barrier) {
    deque->has_barrier = has_barrier;
    deque->raided = !has_barrier;
    deque->alert = POOL__WATCHED | (has_barrier ? 0 : POOL__NO_BARRIER);
}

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

/* For the owner. Takes the fork if it is on top and no thief has been. */
static POOL__INLINE bool pool__pop_private(pool__deque *deque, pool_future *fork) {
    if (pool__own_top(deque) != fork)
        return false;
    pool__set_top(deque, fork->below);
    if (!atomic_load_explicit(&deque->raided, memory_order_relaxed)) /* see above */
        return true;
    pool__set_top(deque, fork);
    return false;
}

/* Needs no lock. It may be stale, but sharing writes in the opposite order, so hides nothing. */
static bool pool__has_forks(pool__deque *deque) {
    pool_future *top = deque->top;
    return top != deque->top_seen || deque->oldest;
}

/* The next three are called with the lock. */

static void pool__link_forks(pool__deque *deque, pool_future *older, pool_future *newer) {
    if (older)
        older->newer = newer;
    else
        deque->oldest = newer;
    if (newer)
        newer->older = older;
    else
        deque->newest = older;
}

/* For the owner, or a thief during a raid. */
static void pool__share_forks(pool__deque *deque) {
    POOL__ASSERT_HELD(&deque->lock);
    pool_future *top = deque->top;
    pool_future *last_shared = deque->newest;
    pool_future *newer = NULL;
    for (pool_future *fork = top; fork && pool__state(fork) == POOL_PENDING; fork = fork->below) {
        pool__mark_fork(fork, POOL_RUNNING);
        fork->root = deque->root;
        pool__link_forks(deque, fork, newer);
        newer = fork;
    }
    pool__link_forks(deque, last_shared, newer);
    deque->top_seen = top;
}

/* For the owner. Leaves no fork private, which ends a raid. */
static void pool__empty_stack(pool__deque *deque) {
    pool__share_forks(deque);
    pool__set_top(deque, NULL);
    deque->top_seen = NULL;
    deque->raided = !deque->has_barrier;
}

/* For the owner, on its way to join `awaited`. Returns the newest fork, or NULL if `awaited` is
 * done or thieves have them all. */
static pool_future *pool__pop_shared(pool__deque *deque, const pool_future *awaited) {
    pool__acquire(&deque->lock);
    pool__empty_stack(deque);
    pool_future *fork = pool__is_done(awaited) ? NULL : deque->newest;
    if (fork)
        pool__link_forks(deque, fork->older, NULL);
    pool__release(&deque->lock);
    return fork;
}

/* For the owner. Forks made so far keep the old root, which it returns. */
static pool_future *pool__change_root(pool__deque *deque, pool_future *root) {
    pool__acquire(&deque->lock);
    pool__empty_stack(deque);
    pool__release(&deque->lock);
    pool_future *old_root = deque->root;
    deque->root = root;
    return old_root;
}

/* Returns the oldest fork, or NULL; always NULL once `awaited` is done, unless that is NULL. The
 * owner ends it before forking for anyone else, so the look at it comes after the one at them. */
static pool_future *pool__steal_from(
    pool__deque *deque, struct pool__worker *thief, const pool_future *awaited) {
    if (!pool__has_forks(deque))
        return NULL;
    pool__acquire(&deque->lock);
    if (!deque->oldest) {
        if (!atomic_exchange(&deque->raided, true))
            pool__barrier_everywhere();
        pool__share_forks(deque);
    }
    pool_future *fork = awaited && pool__is_done(awaited) ? NULL : deque->oldest;
    if (fork) {
        pool__link_forks(deque, NULL, fork->newer);
        fork->thief = thief;
    }
    pool__release(&deque->lock);
    return fork;
}

//> into future fields
pool_future *below; /* on the private stack */
pool_future *older, *newer; /* once shared; guarded by the deque's lock */
pool_future *root; /* once shared: the future of the submitted task that the fork is part of */
struct pool__worker *thief; /* once stolen; set under the deque's lock */
