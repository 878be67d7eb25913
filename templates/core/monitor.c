//> The pool's lock, and waiting under it.

static void pool__lock(pool_executor *self) {
    pool__acquire(&self->lock);
}

/* The pool may be freed as soon as the lock is, so what follows touches only the waiters. */
static void pool__unlock(pool_executor *self) {
    pool__waiter *waking = self->waking;
    if (waking)
        self->waking = NULL;
    pool__release(&self->lock);
    if (waking)
        pool__unpark_chain(waking);
}

/* From here on, a function that takes the pool is called with the lock held and returns with it
 * held, unless it is public or says otherwise. Those that let go of it in between say so. */

static void pool__wake(pool_executor *self, pool__waitlist *list, pool__waiter *waiter) {
    pool__unlist(list, waiter);
    waiter->next = self->waking;
    self->waking = waiter;
}

static bool pool__wake_one(pool_executor *self, pool__waitlist *list) {
    if (!list->first)
        return false;
    pool__wake(self, list, list->first);
    return true;
}

static void pool__wake_all(pool_executor *self, pool__waitlist *list) {
    while (pool__wake_one(self, list)) {
    }
}

static void pool__wake_for(pool_executor *self, pool__waitlist *list, const void *subject) {
    for (pool__waiter *waiter = list->first, *next; waiter; waiter = next) {
        next = waiter->next;
        if (waiter->subject == subject)
            pool__wake(self, list, waiter);
    }
}

/* Lets go of the lock, but keeps pool_destroy waiting until pool__resume. */
static void pool__suspend(pool_executor *self) {
    self->visitors++;
    pool__unlock(self);
}

/* Called without the lock, and takes it. */
static void pool__resume(pool_executor *self) {
    pool__lock(self);
    self->visitors--;
    if (self->phase == POOL__TERMINATED)
        pool__wake_all(self, &self->awaiting_end);
}

/* Lets go of the lock until woken, or until the deadline: then it returns false. With a spinner it
 * may spin first. */
static bool pool__wait_for(pool_executor *self, pool__waitlist *list, void *subject,
    pool__spinner *spinner, int64_t deadline) {
    if (pool__has_passed(deadline))
        return false;
    pool__waiter waiter = {.subject = subject};
    pool__open_parker(&waiter.parker);
    /* Idle workers are woken newest first, so that the others can time out. */
    pool__list(list, &waiter, list == &self->idle);
    pool__suspend(self);

    if (spinner && pool__start_spin(spinner, deadline))
        while (!pool__is_unparked(&waiter.parker) &&
            pool__spin(spinner, POOL__EAGER_POLL)) {
        }
    bool unparked = pool__park(&waiter.parker, deadline);

    pool__resume(self);
    bool woken = !waiter.listed;
    if (!woken)
        pool__unlist(list, &waiter);
    else if (!unparked) /* the waker is past the lock, so the unpark is due */
        pool__park(&waiter.parker, POOL_FOREVER);
    pool__close_parker(&waiter.parker);
    return woken;
}

static bool pool__wait(pool_executor *self, pool__waitlist *list, int64_t deadline) {
    return pool__wait_for(self, list, NULL, NULL, deadline);
}
