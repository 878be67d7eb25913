//> A worker's forks.

/* The owner pushes and pops at `top`. Thieves take from `bottom`, under the lock.
 *
 *     slots ... stolen ... bottom ... shared ... fence ... private ... top
 *
 * The owner pops a private fork with no lock and no memory barrier: it lowers `top`, and then
 * checks that it has not crossed `fence`. A thief that finds nothing shared does the mirror image:
 * it raises `fence`, makes every thread pass a barrier, and then reads `top`. The barrier falls
 * either after the owner's store, and the thief sees the fork gone, or before the owner's load, and
 * the owner sees the fence and takes the lock. They never both take it. A thief shares half of what
 * it sees, so one barrier serves many steals.
 *
 * Where the system has no such barrier, `fence` stays above every slot, and every pop is locked. */
enum { POOL__DEQUE_SLOTS = 8192 };

/* Why a fork must take its slow path. */
enum {
    POOL__WATCHED = 1, /* a thread sleeps, or could be started; changed under the pool's lock */
    POOL__NO_BARRIER = 2
};

typedef struct pool__deque {
    _Alignas(POOL__CACHE_LINE) _Atomic(pool_future **) top; /* written by the owner alone */
    _Atomic(pool_future **) fence; /* written under the lock */
    atomic_uint alert;
    _Alignas(POOL__CACHE_LINE) pool__mutex lock;
    _Atomic(pool_future **) bottom; /* written under the lock */
    bool has_barrier;
    /* The first stays NULL, so that there is always a slot below `top` to compare with. */
    _Alignas(POOL__CACHE_LINE) pool_future *slots[1 + POOL__DEQUE_SLOTS];
} pool__deque;

static pool_future **pool__deque_end(pool__deque *deque) {
    return deque->slots + 1 + POOL__DEQUE_SLOTS;
}

/* For the owner, who wrote it. */
static pool_future **pool__own_top(pool__deque *deque) {
    return atomic_load_explicit(&deque->top, memory_order_relaxed);
}

/* Publishes the slots below, and their futures, to a thief's load. The compiler fence keeps the
 * owner's next load after this store; pool__barrier_everywhere does that for the processor. */
static void pool__set_top(pool__deque *deque, pool_future **top) {
    atomic_store_explicit(&deque->top, top, memory_order_release);
    atomic_signal_fence(memory_order_seq_cst);
}

/* Called by the owner with the lock. Moves `count` forks down to the start, and makes them private.
 */
static void pool__rewind(pool__deque *deque, size_t count) {
    pool_future **start = deque->slots + 1;
    if (count > 0)
        memmove(start, deque->bottom, count * sizeof(pool_future *));
    deque->fence = deque->has_barrier ? start : pool__deque_end(deque);
    deque->bottom = start;
    pool__set_top(deque, start + count);
}

static void pool__open_deque(pool__deque *deque, bool has_barrier) {
    deque->has_barrier = has_barrier;
    deque->alert = has_barrier ? 0 : POOL__NO_BARRIER;
    pool__rewind(deque, 0);
}

/* Needs no lock, though the answer may be stale. It is never falsely "no" during a rewind, which
 * lowers `bottom` first. */
static bool pool__has_forks(pool__deque *deque) {
    pool_future **top = deque->top;
    return deque->bottom < top;
}

/* For the owner of a full deque. Reuses the slots of stolen forks, if they are many. */
static bool pool__compact(pool__deque *deque) {
    if (deque->bottom < deque->slots + POOL__DEQUE_SLOTS / 2)
        return false;
    pool__acquire(&deque->lock);
    pool__rewind(deque, (size_t)(pool__own_top(deque) - deque->bottom));
    pool__release(&deque->lock);
    return true;
}

/* Lowers `top` to the slot, and says whether the fork there was private, and so is the owner's. */
static bool pool__pop_private(pool__deque *deque, pool_future **slot) {
    pool__set_top(deque, slot);
    return slot >= atomic_load_explicit(&deque->fence, memory_order_relaxed); /* see above */
}

/* For the owner. Returns the newest fork, or NULL if thieves have them all. */
static pool_future *pool__pop_fork(pool__deque *deque) {
    pool_future **slot = pool__own_top(deque) - 1;
    if (pool__pop_private(deque, slot))
        return *slot;
    pool__acquire(&deque->lock);
    pool_future **bottom = deque->bottom;
    pool_future *fork = slot >= bottom ? *slot : NULL;
    if (!fork)
        pool__rewind(deque, 0);
    else if (deque->has_barrier)
        deque->fence = bottom + (slot - bottom) / 2;
    pool__release(&deque->lock);
    return fork;
}

/* Called with the lock. Returns the end of the forks that a thief may take. */
static pool_future **pool__share(pool__deque *deque) {
    pool_future **bottom = deque->bottom;
    pool_future **top = deque->top;
    if (!deque->has_barrier || top <= bottom)
        return top;
    if (deque->fence > bottom)
        return deque->fence;
    pool_future **fence = bottom + (top - bottom + 1) / 2;
    deque->fence = fence;
    pool__barrier_everywhere();
    top = deque->top;
    if (top < fence)
        deque->fence = top > bottom ? top : bottom;
    return deque->fence;
}

/* Returns the oldest fork, or NULL. */
static pool_future *pool__steal_from(pool__deque *deque) {
    if (!pool__has_forks(deque))
        return NULL;
    pool__acquire(&deque->lock);
    pool_future **bottom = deque->bottom;
    pool_future *fork = bottom < pool__share(deque) ? *bottom : NULL;
    if (fork)
        deque->bottom = bottom + 1;
    pool__release(&deque->lock);
    return fork;
}
