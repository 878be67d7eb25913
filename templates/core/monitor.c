//> The pool's lock, and waiting under it

static inline void pool__lock(pool_executor *self) {
    pool__acquire(&self->lock);
}

/* To hand in or end this job. */
static inline void pool__lock_for(pool_executor *self, pool__job job) {
#if POOL__HAS_LANES
    /* The winner soon fills or drains its window, and would then wait for a patient loser. */
    if (job.future && job.future->observer == POOL__FOR_LANE_TAKE) {
        pool__lock(self);
        return;
    }
#endif
#if POOL__HAS_HELD_JOBS
    if (pool__has_ties(job.task)) {
        pool__acquire_patiently(
            &self->lock, !job.future || job.future->observer == POOL__FOR_NO_ONE);
        return;
    }
#else
    (void)job;
#endif
    pool__lock(self);
}

/* The pool may be freed as soon as the lock is, so what follows touches only the waiters. */
static inline void pool__unlock(pool_executor *self) {
    pool__link *waking = self->waking;
    if (waking)
        self->waking = NULL;
    pool__release(&self->lock);
    if (waking)
        pool__unpark_chain(waking);
}

static void pool__list_waiter(pool_executor *self, pool__waiter *waiter) {
    POOL__ASSERT_HELD(&self->lock);
    if (waiter->jumps_queue)
        pool__prepend(waiter->list, &waiter->link);
    else
        pool__append(waiter->list, &waiter->link);
    if (waiter->second_list && waiter->jumps_queue)
        pool__prepend(waiter->second_list, &waiter->second_link);
    else if (waiter->second_list)
        pool__append(waiter->second_list, &waiter->second_link);
#if POOL__HAS_MANUAL_CLOCK
    pool__begin_manual_wait(self, waiter);
#else
    (void)self;
#endif
}

static void pool__unlist_waiter(pool_executor *self, pool__waiter *waiter, int verdict) {
    POOL__ASSERT_HELD(&self->lock);
    pool__unlink(waiter->list, &waiter->link);
    if (waiter->second_list)
        pool__unlink(waiter->second_list, &waiter->second_link);
    waiter->list = NULL;
    waiter->verdict = verdict;
#if POOL__HAS_CHECKS
    self->endless_waits -= waiter->is_endless;
#endif
#if POOL__HAS_MANUAL_CLOCK
    pool__end_manual_wait(self, waiter);
#else
    (void)self;
#endif
}

static void pool__wake(pool_executor *self, pool__waiter *waiter, int verdict) {
    pool__unlist_waiter(self, waiter, verdict);
    waiter->link.next = self->waking;
    self->waking = &waiter->link;
}

static bool pool__wake_one(pool_executor *self, pool__list *list) {
    if (!list->first)
        return false;
    pool__wake(self, pool__waiter_at(list->first), 0);
    return true;
}

static void pool__wake_all(pool_executor *self, pool__list *list) {
    while (pool__wake_one(self, list)) {
    }
}

/* For a list that waiters have as their second. */
static bool pool__wake_one_second(pool_executor *self, pool__list *list) {
    if (!list->first)
        return false;
    pool__wake(self, POOL__OWNER(list->first, pool__waiter, second_link), 0);
    return true;
}

static void pool__wake_all_second(pool_executor *self, pool__list *list) {
    while (pool__wake_one_second(self, list)) {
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

/* Lets go of the lock until woken, and returns the waker's verdict, or ETIMEDOUT at the deadline or
 * the alarm. With a spinner it may spin first. */
static int pool__wait_as(pool_executor *self, pool__waiter *waiter, pool__spinner *spinner,
    int64_t deadline, int64_t alarm) {
#if POOL__HAS_MANUAL_CLOCK
    waiter->alarm_time = alarm;
    deadline = alarm <= pool__time(self) ? 0 : deadline;
#else
    deadline = alarm < deadline ? alarm : deadline;
#endif
    if (pool__has_passed(deadline))
        return ETIMEDOUT;
#if POOL__HAS_TIMERS
    bool is_for_timer = waiter->list == &self->leader;
#endif
    pool__open_parker(&waiter->parker);
    pool__list_waiter(self, waiter);
    pool__suspend(self);

    if (spinner && pool__start_spin(spinner, deadline))
        while (!pool__is_unparked(&waiter->parker) && pool__spin(spinner, POOL__EAGER_POLL)) {
        }
#if POOL__HAS_TIMERS
    bool unparked = is_for_timer ? pool__park_punctually(&waiter->parker, deadline)
                                 : pool__park(&waiter->parker, deadline);
#else
    bool unparked = pool__park(&waiter->parker, deadline);
#endif

    pool__resume(self);
    if (waiter->list)
        pool__unlist_waiter(self, waiter, ETIMEDOUT);
    else if (!unparked) /* the waker is past the lock, so the unpark is due */
        pool__park(&waiter->parker, POOL_FOREVER);
    pool__close_parker(&waiter->parker);
#if POOL__HAS_MANUAL_CLOCK
    pool__doze_if_outside(self);
#endif
    return waiter->verdict;
}

/* Lets go of the lock until woken, or until the deadline: then it returns false. */
static bool pool__wait(pool_executor *self, pool__list *list, int64_t deadline) {
    return pool__wait_as(self, &(pool__waiter){.list = list}, NULL, deadline, POOL_FOREVER) == 0;
}

static void pool__request_stop(pool_executor *self, pool_future *future) {
    atomic_fetch_or(pool__word(future), POOL__STOP_FLAG);
    pool__wake_all_second(self, &future->sleepers);
}
