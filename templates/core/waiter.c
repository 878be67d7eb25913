//> A sleeping thread, and lists of them.

/* Lives on the sleeper's stack. Whoever takes it off its list owes it one unpark, and the sleeper
 * stays until that has come. */
typedef struct pool__waiter {
    struct pool__waiter *next, *previous;
    void *subject; /* what it waits for, where a list is searched */
    bool listed;
    pool__parker parker;
} pool__waiter;

typedef struct pool__waitlist {
    pool__waiter *first, *last;
} pool__waitlist;

static void pool__list(pool__waitlist *list, pool__waiter *waiter, bool at_front) {
    waiter->previous = at_front ? NULL : list->last;
    waiter->next = at_front ? list->first : NULL;
    *(waiter->previous ? &waiter->previous->next : &list->first) = waiter;
    *(waiter->next ? &waiter->next->previous : &list->last) = waiter;
    waiter->listed = true;
}

static void pool__unlist(pool__waitlist *list, pool__waiter *waiter) {
    *(waiter->previous ? &waiter->previous->next : &list->first) = waiter->next;
    *(waiter->next ? &waiter->next->previous : &list->last) = waiter->previous;
    waiter->listed = false;
}

static void pool__unpark_chain(pool__waiter *waiter) {
    while (waiter) {
        pool__waiter *next = waiter->next; /* it may be gone once unparked */
        pool__unpark(&waiter->parker);
        waiter = next;
    }
}
