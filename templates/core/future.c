//> A future's state word and its waiters. Nothing here touches the pool, which may be gone.

/* A future's word holds a pool_state and two flags. */
enum {
    POOL__STATE_MASK = 7,
    POOL__STOP_FLAG = 8, /* the task was cancelled with `interrupt` */
    POOL__LOCK_FLAG = 16 /* guards `waiters` */
};

/* The header declares it plain, for the sake of C99 and C++. */
static atomic_uint *pool__word(const pool_future *future) {
    return (atomic_uint *)&future->word;
}

static pool_state pool__state(const pool_future *future) {
    return (pool_state)(atomic_load(pool__word(future)) & POOL__STATE_MASK);
}

static bool pool__is_final(unsigned state) {
    return state != POOL_PENDING && state != POOL_RUNNING;
}

static bool pool__is_done(const pool_future *future) {
    return pool__is_final(pool__state(future));
}

static void pool__arm(pool_future *future, pool_executor *executor, const pool_task *task) {
    future->task = *task;
    future->error = 0;
    future->executor = executor;
    future->waiters = NULL;
    future->race = NULL;
    future->watched = false;
#if POOL__HAS_TIMERS
    future->bucket = NULL;
    future->due = 0;
    future->period = 0;
    future->is_called_off = future->is_own = false;
#endif
#if POOL__HAS_FIFO
    future->slot = NULL;
#endif
#if POOL__HAS_HEAP
    future->position = 0;
#endif
#if POOL__HAS_STEALING
    future->queue = NULL;
#endif
    /* Pairs with every load of the word. */
    atomic_store_explicit(pool__word(future), POOL_PENDING, memory_order_release);
}

/* From pending to running, or back. Takes NULL, for a task with no future. */
static void pool__toggle_running(pool_future *future) {
    if (future)
        atomic_fetch_xor(pool__word(future), POOL_PENDING ^ POOL_RUNNING);
}

/* Returns false, without the lock, if the future is done. */
static bool pool__lock_future(pool_future *future) {
    for (unsigned attempt = 0;; pool__back_off(attempt++)) {
        unsigned word = atomic_load(pool__word(future)) & ~(unsigned)POOL__LOCK_FLAG;
        if (pool__is_final(word & POOL__STATE_MASK))
            return false;
        if (atomic_compare_exchange_strong(pool__word(future), &word, word | POOL__LOCK_FLAG))
            return true;
    }
}

static void pool__unlock_future(pool_future *future) {
    atomic_fetch_and(pool__word(future), ~(unsigned)POOL__LOCK_FLAG);
}

/* Makes the future done, which is the last that the pool touches it. Returns its waiters, chained
 * in front of `others`, for the caller to unpark. */
static pool__waiter *pool__seal(pool_future *future, pool_state outcome, pool__waiter *others) {
    pool__lock_future(future);
    pool__waiter **end = &future->waiters;
    while (*end)
        end = &(*end)->next;
    *end = others;
    pool__waiter *chain = future->waiters;
    /* Unlocks too, and publishes the result to every load of the word. */
    atomic_store_explicit(pool__word(future), outcome, memory_order_release);
    return chain;
}

static void pool__settle(pool_future *future, pool_state outcome) {
    pool__unpark_chain(pool__seal(future, outcome, NULL));
}

static void pool__sleep_on_future(pool_future *future, int64_t deadline) {
    if (!pool__lock_future(future))
        return;
    pool__waiter waiter = {.next = future->waiters};
    pool__open_parker(&waiter.parker);
    future->waiters = &waiter;
    pool__unlock_future(future);

    if (!pool__park(&waiter.parker, deadline)) {
        if (pool__lock_future(future)) {
            pool__waiter **link = &future->waiters;
            while (*link != &waiter)
                link = &(*link)->next;
            *link = waiter.next;
            pool__unlock_future(future);
        } else {
            pool__park(&waiter.parker, POOL_FOREVER); /* sealed meanwhile: the unpark is due */
        }
    }
    pool__close_parker(&waiter.parker);
}
