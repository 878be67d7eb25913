//> Sleeping threads

/* Lives on the sleeper's stack. Whoever takes it off its list owes it one unpark, and the sleeper
 * stays until that has come. */
typedef struct pool__waiter {
    pool__link link;
    pool__list *list; /* where it waits under the pool's lock; NULL once it is woken */
    pool__link second_link;
    pool__list *second_list; /* may be NULL: where it is found by its future or lane */
    void *subject; /* what its list needs to know of it */
    int verdict; /* what its waker tells it */
    bool jumps_queue; /* it goes to the front of its lists */
    //> insert waiter fields
    pool__parker parker;
} pool__waiter;

/* Takes NULL. */
static pool__waiter *pool__waiter_at(pool__link *link) {
    return (pool__waiter *)link; /* its first member */
}

/* Since this thread last began to spin. */
static _Thread_local bool pool__has_woken_a_sleeper;

POOL__OUT_OF_LINE static void pool__unpark_chain(pool__link *link) {
    while (link) {
        pool__link *next = link->next; /* it may be gone once unparked */
        pool__has_woken_a_sleeper |= pool__is_parked(&pool__waiter_at(link)->parker);
        pool__unpark(&pool__waiter_at(link)->parker);
        link = next;
    }
}
