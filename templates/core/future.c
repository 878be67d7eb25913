//> A future's word and its waiters

/* Nothing here touches the pool, which may be gone. The word holds a pool_state and two flags. */
enum {
    POOL__STATE_MASK = 7,
    POOL__STOP_FLAG = 8, /* the task was cancelled with `interrupt` */
    POOL__LOCK_FLAG = 16 /* guards `waiters` */
};

/* Who is to learn of a future's end, besides any thread in pool_get. */
typedef enum pool__observer {
    POOL__FOR_CALLER, /* no one else */
#if POOL__HAS_RECORDS
    POOL__FOR_NO_ONE, /* it is a record: the pool's own, for a task that came without a future */
#endif
#if POOL__HAS_GROUPS
    POOL__FOR_CONTINUATION, /* a record too, for a group's `next` */
#endif
    POOL__FOR_RACE, /* pool_invoke_any */
#if POOL__HAS_COMPLETIONS
    POOL__FOR_TAKE, /* pool_take */
#endif
#if POOL__HAS_LANES
    POOL__FOR_LANE_TAKE, /* pool_lane_take */
#endif
} pool__observer;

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

/* In pieces, or gcc would use a string instruction, which is slow to start. */
static inline void pool__clear(char *start, size_t size) {
    const size_t piece = 64;
    memset(start, 0, size < piece ? size : piece);
    if (size > piece)
        memset(start + piece, 0, size - piece);
}

/* Makes the future pending, with every private field zero. */
static inline pool__job pool__arm(
    pool_future *future, pool_executor *executor, const pool_task *task, pool__observer observer) {
    const size_t rest = offsetof(pool_future, waiters);
    pool__clear((char *)future + rest, sizeof *future - rest);
    pool__copy_task(&future->task, task);
    future->error = 0;
    future->executor = executor;
    future->process = pool__process();
    future->observer = (unsigned char)observer;
    /* Pairs with every load of the word. */
    atomic_store_explicit(pool__word(future), POOL_PENDING, memory_order_release);
    return pool__job_of(future);
}

/* From pending to running, or back. Takes NULL, for a task with no future. */
static void pool__toggle_running(pool_future *future) {
    if (future)
        atomic_fetch_xor(pool__word(future), POOL_PENDING ^ POOL_RUNNING);
}

/* Returns false, without the lock, if the future is done. */
static bool pool__lock_future(const pool_future *future) {
    for (unsigned attempt = 0;; pool__back_off(attempt++)) {
        unsigned word = atomic_load(pool__word(future)) & ~(unsigned)POOL__LOCK_FLAG;
        if (pool__is_final(word & POOL__STATE_MASK))
            return false;
        if (atomic_compare_exchange_strong(pool__word(future), &word, word | POOL__LOCK_FLAG))
            return true;
    }
}

static void pool__unlock_future(const pool_future *future) {
    atomic_fetch_and(pool__word(future), ~(unsigned)POOL__LOCK_FLAG);
}

/* The last that the pool touches the future. Returns its waiters, chained in front of `others`,
 * for the caller to unpark. */
static pool__link *pool__mark_done(pool_future *future, pool_state outcome, pool__link *others) {
    pool__lock_future(future);
    pool__link *waiters = future->waiters.first;
    if (waiters)
        waiters->previous->next = others;
    /* Unlocks too, and publishes the result to every load of the word. */
    atomic_store_explicit(pool__word(future), outcome, memory_order_release);
    return waiters ? waiters : others;
}

static void pool__sleep_on_future(pool_future *future, int64_t deadline) {
    if (!pool__lock_future(future))
        return;
    pool__waiter waiter = {.list = NULL};
    pool__open_parker(&waiter.parker);
    pool__append(&future->waiters, &waiter.link);
    pool__unlock_future(future);

    if (!pool__park(&waiter.parker, deadline)) {
        if (pool__lock_future(future)) {
            pool__unlink(&future->waiters, &waiter.link);
            pool__unlock_future(future);
        } else {
            pool__park(&waiter.parker, POOL_FOREVER); /* done meanwhile: the unpark is due */
        }
    }
    pool__close_parker(&waiter.parker);
}

#if POOL__HAS_FIFO || POOL__HAS_RECORDS && POOL__HAS_QUEUE
static void pool__prefetch_future(const pool_future *future) {
    pool__prefetch_to_write(future);
    for (size_t at = offsetof(pool_future, executor); at < sizeof *future; at += 64)
        pool__prefetch_to_write((const char *)future + at);
    pool__prefetch_to_write(&future->observer);
}
#endif
