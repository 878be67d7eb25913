//> Waiting for tasks

/* A wait with no time-out, made inside the pool, must not hang for want of a worker. */
static bool pool__may_need_help(pool_executor *self, int64_t deadline) {
    return self && deadline == POOL_FOREVER && pool__frame_of(self);
}

static void pool__prepare_to_help(pool_executor *self, pool__awaited *awaited, bool is_stalled) {
    const pool__worker *own = pool__own_worker(self);
    awaited->is_stalled = is_stalled;
    awaited->must_give_up =
        POOL__IS_SINGLE || !own || !own->is_busy || pool__is_nested_too_deep(self);
    awaited->job.task = NULL;
}

/* Runs the job that was taken out for the wait, or gives up on it. Returns false if there is none.
 */
static bool pool__help(pool_executor *self, pool__awaited *awaited) {
    pool__job *job = &awaited->job;
    if (!job->task)
        return false;
#if POOL__HAS_LANES
    pool__unlist_getter(self, &awaited->getter);
#endif
    if (awaited->must_give_up) {
        awaited->has_given_up = true;
        pool__begin_hold(self);
        pool__end_unrun(self, *job, awaited->takes_back ? POOL__HANDED_BACK : POOL__DROPPED);
        pool__end_hold(self);
        return true;
    }
#if POOL__HAS_UNPACKING
    pool__unpack(self, job, &awaited->buffer);
#endif
#if POOL__HAS_PLACES && POOL__HAS_DELAY
    pool__free_place_to_run(self, job);
#elif POOL__HAS_PLACES
    pool__free_place(self, job); /* this worker's own stands for it */
#endif
    pool__run_here(self, job);
    return true;
}

static bool pool__help_at_once(pool_executor *self, pool__awaited *awaited) {
#if POOL__HAS_STEALING || POOL__HAS_LANES
    pool__prepare_to_help(self, awaited, false);
    return pool__find_needed_job(self, awaited) && pool__help(self, awaited);
#else
    (void)self, (void)awaited;
    return false;
#endif
}

/* As pool__await, for a wait that may need help. pool__help must follow. */
static void pool__await_as_stuck(
    pool_executor *self, pool__waiter *waiter, pool__awaited *awaited, int64_t alarm) {
    const pool__worker *own = pool__own_worker(self);
    pool__prepare_to_help(self, awaited, true);
    if (!own || !own->is_busy) {
        pool__await(self, waiter, NULL, POOL_FOREVER, alarm);
        return;
    }
    if (awaited->alarm <= pool__time(self))
        awaited->alarm = POOL_FOREVER;
    alarm = pool__sooner(alarm, awaited->alarm);
    pool__lock(&self->lock);
    pool__watch *watch = pool__add_watch(waiter, &self->lock, &self->stuck, true);
    self->stuck_count++;
    pool__show_staffing(self);
    pool__unlock(&self->lock);
    pool__serve(self);
    pool__await(self, waiter, NULL, POOL_FOREVER, alarm);
    pool__lock(&self->lock);
    self->stuck_count -= pool__remove_watch(watch);
    waiter->watch_count--;
    pool__show_staffing(self);
    pool__unlock(&self->lock);
}

static bool pool__has_any_watch_fired(const pool__waiter *waiter) {
    for (unsigned i = 0; i < waiter->watch_count; i++)
        if (!waiter->watches[i].list)
            return true;
    return false;
}

/* As pool__wait, for a waiter whose subject is what it awaits, and whose watches are under one
 * lock. They stay while it helps. */
static int pool__wait_for_tasks(pool_executor *self, pool__waiter *waiter, pool__spinner *spinner,
    int64_t deadline, int64_t alarm) {
    if (!pool__may_need_help(self, deadline))
        return pool__wait(self, waiter, spinner, deadline, alarm);
    pool__awaited *awaited = waiter->subject;
    awaited->waiter = waiter;
    pool__watch *first = waiter->watches;
    for (;;) {
        pool__unlock(first->lock);
        while (pool__help_at_once(self, awaited)) {
        }
        pool__await_as_stuck(self, waiter, awaited, alarm);
        pool__help(self, awaited);
        pool__lock(first->lock);
        if (pool__has_any_watch_fired(waiter) || alarm <= pool__time(self))
            break;
        pool__reopen_waiter(waiter);
    }
    int verdict = first->list ? ETIMEDOUT : first->verdict;
    for (unsigned i = 0; i < waiter->watch_count; i++)
        pool__remove_watch(&waiter->watches[i]);
    return awaited->has_given_up ? EDEADLK : verdict;
}

static _Thread_local pool__spinner pool__future_spinner;

static void pool__sleep_on_future(pool_executor *self, pool__awaited *awaited, int64_t deadline) {
    pool_future *future = awaited->subject;
    pool__waiter waiter;
    pool__watch watch;
    pool__open_waiter(&waiter, awaited);
    if (!pool__watch_future(future, &watch, &waiter)) {
        pool__close_parker(&waiter.parker);
        return;
    }
    bool may_need_help = pool__may_need_help(self, deadline);
    if (may_need_help)
        pool__await_as_stuck(self, &waiter, awaited, POOL_FOREVER);
    else
        pool__await(self, &waiter, NULL, deadline, POOL_FOREVER);
    pool__unwatch_future(future, &watch);
    if (may_need_help)
        pool__help(self, awaited);
}

/* Gives 0, ETIMEDOUT or EDEADLK. The pool is NULL if it may be gone at any moment. */
static int pool__await_future(
    pool_executor *self, pool_future *future, int64_t deadline, bool takes_back) {
    pool__awaited awaited = {.kind = POOL__A_FUTURE, .subject = future, .takes_back = takes_back};
    if (pool__may_need_help(self, deadline))
        pool__help_at_once(self, &awaited);
    if (!pool__is_done(future) && deadline != 0 &&
        pool__start_spin(&pool__future_spinner, deadline))
        while (!pool__is_done(future) && pool__spin(&pool__future_spinner, POOL__EAGER_POLL)) {
        }
    while (!pool__is_done(future) && !pool__has_passed(deadline))
        pool__sleep_on_future(self, &awaited, deadline);
#if POOL__HAS_LANES
    pool__unlist_getter(self, &awaited.getter);
#endif
    return awaited.has_given_up ? EDEADLK : pool__is_done(future) ? 0 : ETIMEDOUT;
}
