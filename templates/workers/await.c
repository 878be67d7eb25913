//> Waiting for tasks

/* A wait with no time-out, made inside the pool, must not hang for want of a worker. */
static bool pool__may_need_help(pool_executor *self, int64_t deadline) {
    return self && deadline == POOL_FOREVER && pool__frame_of(self);
}

/* Runs the job that was taken out for the wait, if any, or gives up on it. */
static void pool__help(pool_executor *self, pool__awaited *awaited) {
    pool__job job = awaited->job;
    awaited->job.task = NULL;
    if (job.task && awaited->must_give_up) {
        awaited->has_given_up = true;
        pool__begin_hold(self);
        pool__end_unrun(
            self, &job, awaited->kind == POOL__AN_INVOKE ? POOL__HANDED_BACK : POOL__DROPPED);
        pool__end_hold(self);
    } else if (job.task) {
#if POOL__HAS_UNPACKING
        pool__unpack(self, &job, &awaited->buffer);
#endif
#if POOL__HAS_PLACES && POOL__HAS_DELAY
        pool__free_place_to_run(self, &job);
#elif POOL__HAS_PLACES
        pool__free_place(self, &job); /* this thread's own stands for it */
#endif
        pool__run_here(self, &job);
    }
}

static void pool__prepare_to_help(pool_executor *self, pool__awaited *awaited) {
    awaited->is_worker = !pool__needs_hold(self);
    awaited->must_give_up = POOL__IS_SINGLE || pool__is_nested_too_deep(self);
    awaited->is_stalled = false;
}

static void pool__help_at_once(pool_executor *self, pool__awaited *awaited, int64_t deadline) {
    if (!pool__may_need_help(self, deadline))
        return;
    pool__prepare_to_help(self, awaited);
    awaited->is_eager = awaited->is_worker && !awaited->must_give_up;
    while (awaited->is_eager && pool__find_needed_job(self, awaited))
        pool__help(self, awaited);
    awaited->is_eager = false;
}

/* Sleeps among the stuck, and then sees to any job that was found for it. */
static void pool__await_as_stuck(
    pool_executor *self, pool__awaited *awaited, pool__spinner *spinner, int64_t alarm) {
    pool__waiter *waiter = awaited->watch.waiter;
    if (spinner && pool__start_spin(spinner, POOL_FOREVER))
        while (!waiter->has_fired && pool__spin(spinner, POOL__EAGER_POLL)) {
        }
    if (waiter->has_fired) {
        pool__await(self, waiter, NULL, POOL_FOREVER, POOL_FOREVER); /* for the unpark */
        return;
    }
    pool__prepare_to_help(self, awaited);
#if POOL__HAS_TIMERS
    if (awaited->alarm <= pool__time(self))
        awaited->alarm = POOL_FOREVER;
    alarm = pool__sooner(alarm, awaited->alarm);
#endif
#if POOL__HAS_LANES
    pool__list_getters(self, awaited);
#endif
    pool__lock(&self->lock);
    bool sleeps = !awaited->badge || !pool__find_needed_job(self, awaited);
    const pool__frame *frame = pool__frame_of(self);
    if (sleeps && (awaited->is_worker || (frame->job && !frame->worker))) {
        awaited->is_stalled = true;
        awaited->watch = (pool__watch){.list = &self->stuck, .lock = &self->lock, .waiter = waiter};
        pool__append(&self->stuck, &awaited->watch.link);
        self->stuck_workers += awaited->is_worker;
        pool__show_staffing(self);
    }
    pool__unlock(&self->lock);
#if POOL__HAS_BLOCKING
    uint64_t role = pool__play_stuck(frame->worker);
#endif
    pool__serve(self);
    pool__await(self, waiter, NULL, sleeps ? POOL_FOREVER : 0, alarm);
#if POOL__HAS_BLOCKING
    pool__switch_role(frame->worker, role);
#endif
    pool__lock(&self->lock);
    self->stuck_workers -= pool__remove_watch(&awaited->watch) && awaited->is_worker;
    pool__show_staffing(self);
    pool__unlock(&self->lock);
#if POOL__HAS_LANES
    pool__unlist_getters(waiter);
#endif
    if (POOL__USES_FUTURES)
        pool__help(self, awaited);
}

static int pool__wait_as_stuck(pool_executor *self, pool__waiter *waiter, pool__spinner *spinner,
    int64_t deadline, int64_t alarm) {
    if (!POOL__CAN_RELIEVE || deadline != POOL_FOREVER || pool__needs_hold(self))
        return pool__wait(self, waiter, spinner, deadline, alarm);
    pool__unlock(waiter->watches->lock);
    pool__await_as_stuck(self, &(pool__awaited){.watch = {.waiter = waiter}}, spinner, alarm);
    return pool__end_wait(waiter);
}

/* As pool__await. If the wait may need help, this may run a job and return early. */
static void pool__await_tasks(pool_executor *self, pool__waiter *waiter, pool__spinner *spinner,
    int64_t deadline, int64_t alarm) {
#if POOL__HAS_GROUPS
    pool__mind_limits(waiter);
#endif
    if (pool__may_need_help(self, deadline))
        pool__await_as_stuck(self, waiter->subject, spinner, alarm);
    else
        pool__await(self, waiter, spinner, deadline, alarm);
}

/* As pool__wait, for a waiter whose subject is what it awaits, and whose one or two watches are
 * under one lock. They stay while it helps. */
static int pool__wait_for_tasks(pool_executor *self, pool__waiter *waiter, pool__spinner *spinner,
    int64_t deadline, int64_t alarm) {
    pool__awaited *awaited = waiter->subject;
    awaited->watch.waiter = waiter;
    pool__watch *first = waiter->watches;
    pool__watch *last = first + waiter->watch_count - 1;
    for (;; spinner = NULL) {
        waiter->may_help = pool__may_need_help(self, deadline);
        pool__unlock(first->lock);
#if POOL__HAS_GROUPS
        pool__enforce_limits(self);
#endif
#if POOL__HAS_STEALING
        pool__help_at_once(self, awaited, deadline);
#endif
        pool__await_tasks(self, waiter, spinner, deadline, alarm);
        pool__lock(first->lock);
        bool is_over = awaited->kind == POOL__A_POST && awaited->has_given_up;
        if (is_over || !first->list || !last->list || pool__is_past(self, deadline) ||
            (alarm != POOL_FOREVER && alarm <= pool__time(self)))
            break;
        pool__reopen_waiter(waiter);
    }
    int verdict = pool__remove_watch(first) ? ETIMEDOUT : first->verdict;
    pool__remove_watch(last);
    return verdict;
}

static _Thread_local pool__spinner pool__future_spinner;

POOL__RARE static void pool__sleep_on_future(
    pool_executor *self, pool__awaited *awaited, int64_t deadline) {
    pool_future *future = awaited->subject;
    pool__waiter waiter;
    pool__watch watch;
    pool__open_waiter(&waiter, awaited);
    if (!pool__watch_future(future, &watch, &waiter)) {
        pool__close_parker(&waiter.parker);
        return;
    }
    awaited->watch.waiter = &waiter;
    pool__await_tasks(self, &waiter, NULL, deadline, POOL_FOREVER);
    awaited->watch.waiter = NULL;
    pool__unwatch_future(future, &watch);
#if POOL__HAS_GROUPS
    if (self && !pool__is_done(future))
        pool__enforce_limits(self);
#endif
}

/* Gives 0, ETIMEDOUT or EDEADLK. The pool is NULL if it may be gone at any moment. */
static int pool__await_future(
    pool_executor *self, pool_future *future, int64_t deadline, pool__awaitable kind) {
    pool__awaited awaited = {.kind = kind, .subject = future};
#if POOL__HAS_STEALING
    pool__help_at_once(self, &awaited, deadline);
#endif
    if (!pool__is_done(future) && deadline != 0 &&
        pool__start_spin(&pool__future_spinner, deadline))
        while (!pool__is_done(future) && pool__spin(&pool__future_spinner, POOL__EAGER_POLL)) {
        }
    while (!pool__is_done(future) && !pool__is_past(self, deadline))
        pool__sleep_on_future(self, &awaited, deadline);
    return awaited.has_given_up ? EDEADLK : pool__is_done(future) ? 0 : ETIMEDOUT;
}
