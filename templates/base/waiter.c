//> Threads that wait

/* A waiter lives on its thread's stack, and watches one or more lists, each under that list's own
 * lock. The first of its watches to fire owes it one unpark, and it stays until that has come. */
typedef struct pool__watch {
    pool__link link;
    pool__list *list; /* NULL once it has fired */
    struct pool__mutex *lock; /* guards the list, and this watch */
    struct pool__waiter *waiter;
    int verdict; /* what its waker tells it */
} pool__watch;

//> The most is a submitter's: the pool, its lane, its group, and a manual clock.
enum { POOL__MOST_WATCHES = 4 };

typedef struct pool__waiter {
    atomic_bool has_fired;
    bool may_help; /* it may be running a task; guarded by the lock of its first watch */
    struct pool__waiter *next_to_unpark;
    pool__parker parker;
    void *subject; /* what its wakers need to know of it */
    unsigned watch_count;
    //> insert waiter fields
    pool__watch watches[POOL__MOST_WATCHES];
} pool__waiter;

static void pool__open_waiter(pool__waiter *waiter, void *subject) {
    memset(waiter, 0, offsetof(pool__waiter, watches));
    waiter->subject = subject;
    pool__open_parker(&waiter->parker);
}

/* For one that has woken, and whose watches are still to fire. Called with their lock. */
static void pool__reopen_waiter(pool__waiter *waiter) {
    unsigned watch_count = waiter->watch_count;
    pool__open_waiter(waiter, waiter->subject);
    waiter->watch_count = watch_count;
}

/* Takes NULL. */
static pool__watch *pool__watch_at(pool__link *link) {
    return (pool__watch *)link; /* its first member */
}

/* These four are called with the list's lock. */

static pool__watch *pool__add_watch(
    pool__waiter *waiter, struct pool__mutex *lock, pool__list *list, bool goes_first) {
    pool__watch *watch = &waiter->watches[waiter->watch_count++];
    *watch = (pool__watch){.list = list, .lock = lock, .waiter = waiter};
    pool__insert_after(list, goes_first ? NULL : list->last, &watch->link);
    return watch;
}

/* Returns false if it has fired. */
static bool pool__remove_watch(pool__watch *watch) {
    pool__list *list = watch->list;
    if (list)
        pool__unlink(list, &watch->link);
    watch->list = NULL;
    return list;
}

/* Adds the waiter to the chain of those to unpark, unless it is on its way already. */
static void pool__rouse(pool__waiter *waiter, pool__waiter **chain) {
    if (atomic_exchange(&waiter->has_fired, true))
        return;
    waiter->next_to_unpark = *chain;
    *chain = waiter;
}

static void pool__fire(pool__watch *watch, pool__waiter **chain) {
    pool__remove_watch(watch);
    pool__rouse(watch->waiter, chain);
}

/* Since this thread last began to spin. */
static _Thread_local bool pool__has_woken_a_sleeper;

static void pool__end_doze(pool__waiter *waiter);

POOL__OUT_OF_LINE static void pool__unpark_chain(pool__waiter *waiter) {
    while (waiter) {
        pool__waiter *next = waiter->next_to_unpark; /* it may be gone once unparked */
#if POOL__HAS_MANUAL_CLOCK
        pool__end_doze(waiter);
#endif
        pool__has_woken_a_sleeper |= pool__is_parked(&waiter->parker);
        pool__unpark(&waiter->parker);
        waiter = next;
    }
}
