//> Checks for mistakes, which print one line and abort

/* The public call that this thread made last. */
static _Thread_local const char *pool__current_call;

/* `task` may be NULL. The mistake comes in three pieces. */
static _Noreturn void pool__complain(const char *call, const pool_task *task, const char *before,
    const char *subject, const char *after) {
    bool has_task = task && pool__is_valid(task);
    (void)fprintf(stderr, "%s%s%s: %s%s%s\n", call, has_task ? ", task " : "",
        has_task ? pool__task_names[task->kind] : "", before, subject, after);
    (void)fflush(stderr);
    abort();
}

/* The futures that the pool holds form a tree that branches on the bits of their addresses. A
 * search compares an address before it reads anything there, so a future's bytes never decide. */
static pool_future **pool__find_future(pool_executor *self, const pool_future *future) {
    pool_future **link = &self->held_futures;
    uint64_t bits = (uint64_t)(uintptr_t)future * UINT64_C(0x9E3779B97F4A7C15);
    for (; *link && *link != future; bits <<= 1)
        link = &(*link)->branches[bits >> 63];
    return link;
}

/* Returns whether the pool held it. */
static bool pool__forget_future(pool_executor *self, pool_future *future) {
    pool_future **link = pool__find_future(self, future);
    if (!*link)
        return false;
    pool_future **leaf = link;
    while ((*leaf)->branches[0] || (*leaf)->branches[1])
        leaf = &(*leaf)->branches[!(*leaf)->branches[0]];
    pool_future *replacement = *leaf;
    *leaf = NULL;
    if (replacement != future) {
        memcpy(replacement->branches, future->branches, sizeof future->branches);
        *link = replacement;
    }
    return true;
}

/* Takes NULL. A job is accepted again if the worker that it was given to did not start. */
static void pool__note_acceptance(pool_executor *self, pool_future *future) {
    if (!future || future->was_accepted)
        return;
    future->was_accepted = true;
#if POOL__HAS_COMPLETIONS
    self->unfinished_posts += future->observer == POOL__FOR_TAKE;
#else
    (void)self;
#endif
}

/* As a future becomes done. */
static void pool__note_end(pool_executor *self, pool_future *future) {
#if POOL__HAS_COMPLETIONS
    self->unfinished_posts -= future->was_accepted && future->observer == POOL__FOR_TAKE;
#endif
#if POOL__HAS_POSTS
    if (pool__is_post(future))
        return;
#endif
    pool__forget_future(self, future);
}

/* Called without the lock, as are all until pool__depends_on_workers. */
static void pool__look_up(
    const char *call, pool_executor *self, pool_future *future, const pool_task *task, bool adds) {
    pool__current_call = call;
    if (!self || !future || pool__is_inherited(self))
        return;
    pool__lock(self);
    pool_future **link = pool__find_future(self, future);
    if (*link)
        pool__complain(call, task, "the pool still holds this ", "future",
            "; wait until it is done (a post: taken; a fork: joined), or use another");
    if (adds) {
        future->branches[0] = future->branches[1] = NULL;
        *link = future;
    }
    pool__unlock(self);
}

#if POOL__HAS_HELD_JOBS
static void pool__set_owner(pool_executor **owner, pool_executor *self) {
    atomic_store((_Atomic(pool_executor *) *)owner, self);
}

static void pool__check_owner(const char *call, pool_executor *self, pool_executor **owner,
    const char *subject, const pool_task *task) {
    pool__current_call = call;
    pool_executor *user = atomic_load((_Atomic(pool_executor *) *)owner);
    if (self && user && user != self)
        pool__complain(call, task, "this ", subject,
            " is in use by another pool; give each pool its own, or wait until it is empty");
}
#endif

static void pool__check_hand_in(
    const char *call, pool_executor *self, pool_future *future, const pool_task *task) {
#if POOL__HAS_GROUPS
    if (task->group)
        pool__check_owner(call, self, &task->group->pool__owner, "group", task);
#endif
#if POOL__HAS_LANES
    if (task->lane)
        pool__check_owner(call, self, &task->lane->pool__owner, "lane", task);
#endif
    pool__look_up(call, self, future, task, true);
}

static void pool__check_batch(const char *call, pool_executor *self, pool_future *futures,
    const pool_task *tasks, size_t count) {
    for (size_t i = 0; tasks && i < count; i++)
        pool__check_hand_in(call, self, futures ? &futures[i] : NULL, &tasks[i]);
}

#if POOL__HAS_STEALING
static _Thread_local size_t pool__unjoined_forks;

static void pool__check_fork(pool_future *fork, const pool_task *task) {
    pool__look_up("pool_fork", pool_current(), fork, task, true);
    pool__unjoined_forks += pool_current() != NULL;
}

static void pool__check_join(pool_future *fork) {
    pool_executor *self = pool_current();
    if (self) {
        pool__lock(self);
        pool__unjoined_forks -= pool__forget_future(self, fork);
        pool__unlock(self);
    }
}

static pool_state pool__call_checked(const pool_task *task, pool_future *future) {
    size_t before = pool__unjoined_forks;
    pool_state outcome = pool__call(task, future);
    if (pool__unjoined_forks > before)
        pool__complain("pool_fork", task, "it returned with a ", "fork",
            " not joined; call pool_join on each, on every path");
    return outcome;
}
#endif

/* Whether it waits for a task that the pool has, and not for one that is yet to be handed in. */
static bool pool__depends_on_workers(const pool_executor *self, const pool__waiter *waiter) {
#if POOL__HAS_COMPLETIONS
    if (waiter->list == &self->takers)
        return self->unfinished_posts > 0;
#elif !POOL__HAS_LANES
    (void)self;
#endif
#if POOL__HAS_LANES
    if (waiter->list == &self->lane_waiters)
        return POOL__OWNER(waiter->second_list, pool_lane, pool__takers)->pool__posts.first;
#endif
    const pool_future *awaited = waiter->subject;
    return !awaited || awaited->was_accepted;
}

/* Whether every thread that could run a task, now or later, is in an endless wait. A waiter counts
 * only until the moment that it is woken. */
static bool pool__has_only_waiters(const pool_executor *self) {
    unsigned most = POOL__GROWS_PAST_CORE ? self->max_size : self->core_size;
    return self->endless_waits > 0 && self->endless_waits == pool__seated_threads(self) &&
        self->workers >= most && self->starting == 0 && self->guests == 0;
}

/* Called after any change that may leave the pool stuck. */
static void pool__check_progress(pool_executor *self) {
    if (!POOL__CAN_GET_STUCK || !pool__has_only_waiters(self) || self->stopping ||
        pool__all_queued(self) == 0)
        return;
    const pool__worker *culprit = NULL;
    for (const pool__worker *seat = self->seats; seat; seat = seat->next) {
        if (!seat->is_seated)
            continue;
        if (!pool__depends_on_workers(self, seat->endless_wait))
            return;
        const pool_future *awaited = seat->endless_wait->subject;
        if (!awaited || pool__state(awaited) == POOL_PENDING)
            culprit = seat;
    }
    if (!culprit)
        return;
    const pool_future *awaited = culprit->endless_wait->subject;
    pool__complain(culprit->waiting_call, culprit->job.task, "it waits for ",
        awaited ? pool__task_names[awaited->task.kind] : "a task",
        " in its own pool's queue, and no worker is left to run that; use a continuation, a "
        "stealing pool or a second pool");
}

/* For a thread that is about to wait for tasks without end. */
static void pool__note_endless_wait(pool_executor *self, pool__waiter *waiter) {
    pool__worker *worker = pool__own_worker(self);
    if (!worker)
        return;
    worker->endless_wait = waiter;
    worker->waiting_call = pool__current_call;
    waiter->is_endless = true;
    self->endless_waits++;
    pool__check_progress(self);
}

//> into waiter fields
bool is_endless; /* it is among `endless_waits` */

//> into future fields
bool was_accepted;

//> into worker fields
const pool__waiter *endless_wait; /* its latest; this and the call are guarded by the pool's lock */
const char *waiting_call;

//> into fields
pool_future *held_futures;
unsigned endless_waits; /* workers that wait for tasks without a time-out */
unsigned guests; /* threads that run user code for the pool, and are not its workers */
#if POOL__HAS_COMPLETIONS
size_t unfinished_posts;
#endif
