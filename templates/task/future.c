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
    POOL__FOR_CONTINUATION, /* it is the pool's own, and holds a group's `next` */
#endif
    POOL__FOR_RACE, /* pool_invoke_any; those after it are posts */
#if POOL__HAS_COMPLETIONS
    POOL__FOR_TAKE, /* pool_take */
#endif
#if POOL__HAS_ON_DONE
    POOL__FOR_ON_DONE,
#endif
#if POOL__HAS_LANES
    POOL__FOR_LANE_TAKE, /* pool_lane_take */
#endif
} pool__observer;

/* The header declares it plain, for the sake of C99 and C++. */
static atomic_uint *pool__word(const pool_future *future) {
    return pool__without_const(&future->word);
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
    for (size_t at = 0; at < size; at += piece)
        memset(start + at, 0, size - at < piece ? size - at : piece);
}

/* Makes the future pending, with every private field zero. */
static inline pool__job pool__arm(
    pool_future *future, pool_executor *executor, const pool_task *task, pool__observer observer) {
    const size_t rest = offsetof(pool_future, waiters);
    pool__clear((char *)future, offsetof(pool_future, task));
    pool__clear((char *)future + rest, sizeof *future - rest);
    pool__copy_task(&future->task, task);
    future->error = 0;
    future->executor = executor;
    future->process = pool__process();
    future->observer = (unsigned char)observer;
    /* Pairs with every load of the word. */
    atomic_store_explicit(pool__word(future), POOL_PENDING, memory_order_release);
    return (pool__job){.task = &future->task, .future = future};
}

/* From pending to running, or back. */
static void pool__toggle_running(pool_future *future) {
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

/* Called with the lock flag. */
static void pool__fire_waiters(pool_future *future, pool__waiter **chain) {
    while (future->waiters.first)
        pool__fire(pool__watch_at(future->waiters.first), chain);
}

/* The last that the pool touches the future. Returns its waiters, for the caller to unpark. */
static pool__waiter *pool__mark_done(pool_future *future, pool_state outcome) {
    pool__waiter *chain = NULL;
    pool__lock_future(future);
    pool__fire_waiters(future, &chain);
    /* Unlocks too, and publishes the result to every load of the word. */
    atomic_store_explicit(pool__word(future), outcome, memory_order_release);
    return chain;
}

/* Wakes all its waiters, for the sake of any in pool_sleep. The others wait again. */
static void pool__request_stop(pool_future *future) {
    pool__waiter *chain = NULL;
    if (!pool__lock_future(future))
        return;
    pool__fire_waiters(future, &chain);
    atomic_fetch_or(pool__word(future), POOL__STOP_FLAG);
    pool__unlock_future(future);
    pool__unpark_chain(chain);
}

/* Returns false if the future is done. */
static bool pool__watch_future(pool_future *future, pool__watch *watch, pool__waiter *waiter) {
    if (!pool__lock_future(future))
        return false;
    *watch = (pool__watch){.list = &future->waiters, .waiter = waiter};
    pool__append(&future->waiters, &watch->link);
    pool__unlock_future(future);
    return true;
}

static void pool__unwatch_future(const pool_future *future, pool__watch *watch) {
    if (!pool__lock_future(future))
        return; /* it has fired */
    pool__remove_watch(watch);
    pool__unlock_future(future);
}

/* Whether anyone but its list knows of it. */
static bool pool__can_be_withdrawn(const pool_future *future) {
#if POOL__HAS_RECORDS && POOL__HAS_GROUPS
    return future->observer != POOL__FOR_NO_ONE || future->task.group;
#elif POOL__HAS_RECORDS
    return future->observer != POOL__FOR_NO_ONE;
#else
    return true;
#endif
}

static pool__job pool__job_of(pool_future *future) {
    return (pool__job){.task = &future->task, .future = future};
}

/* Takes NULL. */
static pool_future *pool__future_at(pool__link *link) {
    return link ? POOL__OWNER(link, pool_future, link) : NULL;
}

/* Takes NULL. The pool holds a post until it is taken, which is its only end. */
static bool pool__is_post(const pool_future *future) {
    return future && future->observer > POOL__FOR_RACE;
}
