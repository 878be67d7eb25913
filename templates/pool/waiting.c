//> Waiting

static bool pool__park_waiter(pool__waiter *waiter, int64_t deadline) {
#if POOL__HAS_TIMERS
    if (waiter->is_punctual)
        return pool__park_punctually(&waiter->parker, deadline);
#endif
    return pool__park(&waiter->parker, deadline);
}

/* Waits, with no lock, until a watch fires, or returns false when the time is up. This closes the
 * waiter, but leaves its watches as they are. */
//> With a spinner it may spin first. `self` is NULL for a thread that must not touch the pool.
static bool pool__await(pool_executor *self, pool__waiter *waiter, pool__spinner *spinner,
    int64_t deadline, int64_t alarm) {
    POOL__ASSERT_NONE_HELD();
#if POOL__HAS_GROUPS
    bool minds_limits = self && waiter->minds_limits && deadline != 0;
    pool__watch on_limits = {.waiter = waiter};
    if (minds_limits)
        alarm = pool__begin_minding(self, &on_limits, alarm);
#endif
#if POOL__HAS_MANUAL_CLOCK
    if (deadline != 0 && pool__keeps_pool_time(self)) {
        alarm = pool__sooner(alarm, deadline);
        deadline = POOL_FOREVER;
    }
    pool__watch *on_clock = self && deadline != 0 ? pool__begin_doze(self, waiter, alarm) : NULL;
#else
    deadline = alarm < deadline ? alarm : deadline;
#endif
    if (spinner && pool__start_spin(spinner, deadline))
        while (!pool__is_unparked(&waiter->parker) && pool__spin(spinner, POOL__EAGER_POLL)) {
        }
    bool has_fired = pool__park_waiter(waiter, deadline);
    if (!has_fired && atomic_exchange(&waiter->has_fired, true))
        has_fired = pool__park(&waiter->parker, POOL_FOREVER); /* the unpark is due */
    pool__close_parker(&waiter->parker);
#if POOL__HAS_MANUAL_CLOCK
    has_fired &= !pool__has_alarm_rung(waiter, on_clock);
#endif
#if POOL__HAS_GROUPS
    if (minds_limits)
        pool__end_minding(self, &on_limits);
#endif
    return has_fired;
}

/* Called with no lock. Removes the watches, from the given one on. */
static void pool__remove_watches(pool__waiter *waiter, unsigned first) {
    for (pool__watch *watch = waiter->watches + first;
         watch < waiter->watches + waiter->watch_count; watch++) {
        pool__lock(watch->lock);
        pool__remove_watch(watch);
        pool__unlock(watch->lock);
    }
}

static int pool__end_wait(pool__waiter *waiter) {
    pool__watch *first = waiter->watches;
    if (POOL__WATCHES_SEVERAL)
        pool__remove_watches(waiter, 1);
    pool__lock(first->lock);
    return pool__remove_watch(first) ? ETIMEDOUT : first->verdict;
}

/* As a wait on a condition variable: called with the lock of the waiter's first watch, which it
 * lets go and takes again. Returns that watch's verdict, or ETIMEDOUT if it has not fired. */
static int pool__wait(pool_executor *self, pool__waiter *waiter, pool__spinner *spinner,
    int64_t deadline, int64_t alarm) {
    pool__unlock(waiter->watches->lock);
    pool__await(self, waiter, spinner, deadline, alarm);
    return pool__end_wait(waiter);
}

/* The same, for what only the pool's tasks bring about. A worker counts as stuck meanwhile. */
static int pool__wait_as_stuck(pool_executor *self, pool__waiter *waiter, pool__spinner *spinner,
    int64_t deadline, int64_t alarm);

/* The same, on one of the pool's own lists. Returns false at the deadline. */
POOL__OUT_OF_LINE static bool pool__wait_on(
    pool_executor *self, pool__list *list, int64_t deadline) {
    pool__waiter waiter;
    pool__open_waiter(&waiter, NULL);
    pool__add_watch(&waiter, &self->lock, list, false);
    return pool__wait(self, &waiter, NULL, deadline, POOL_FOREVER) == 0;
}

/* Called with the list's lock. One that may be running a task cannot be counted on to come. */
static void pool__wake_taker(pool__list *takers) {
    for (bool will_come = false; !will_come && takers->first;) {
        will_come = !pool__watch_at(takers->first)->waiter->may_help;
        pool__wake(pool__watch_at(takers->first), 0);
    }
}

//> into waiter fields
bool is_punctual;
