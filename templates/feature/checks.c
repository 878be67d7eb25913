//> Checks for mistakes, which print one line and abort

/* The public call that this thread made last. */
static _Thread_local const char *pool__current_call;

/* `task` may be NULL. */
static _Noreturn void pool__complain(
    const char *call, const pool_task *task, const char *subject, const char *mistake) {
    bool has_task = task && pool__is_valid(task);
    (void)fprintf(stderr, "%s%s%s: %s%s\n", call, has_task ? ", task " : "",
        has_task ? pool__task_names[task->kind] : "", subject, mistake);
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

static void pool__forget_future(pool_executor *self, pool_future *future) {
    pool_future **link = pool__find_future(self, future);
    if (!*link)
        return;
    pool_future **leaf = link;
    while ((*leaf)->branches[0] || (*leaf)->branches[1])
        leaf = &(*leaf)->branches[!(*leaf)->branches[0]];
    pool_future *replacement = *leaf;
    *leaf = NULL;
    if (replacement != future) {
        memcpy(replacement->branches, future->branches, sizeof future->branches);
        *link = replacement;
    }
}

/* As a future becomes done. */
static void pool__note_end(pool_executor *self, pool_future *future) {
#if POOL__HAS_POSTS
    if (pool__is_post(future))
        return;
#endif
    pool__forget_future(self, future);
}

/* Called without the lock, as are all until pool__check_progress. */
static void pool__look_up(
    const char *call, pool_executor *self, pool_future *future, const pool_task *task, bool adds) {
    pool__current_call = call;
    if (!self || !future)
        return;
    pool__lock(self);
    pool_future **link = pool__find_future(self, future);
    if (*link)
        pool__complain(call, task, "",
            "the pool still holds this future; wait until it is done (a post: taken; a fork: "
            "joined), or use another");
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
        pool__complain(call, task, subject,
            " in use by another pool; give each pool its own, or wait until it is empty");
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
    pool__unjoined_forks++;
}

static void pool__check_join(pool_future *fork) {
    pool__unjoined_forks--;
    pool_executor *self = pool_current();
    if (self) {
        pool__lock(self);
        pool__forget_future(self, fork);
        pool__unlock(self);
    }
}

static pool_state pool__call_checked(const pool_task *task, pool_future *future) {
    size_t before = pool__unjoined_forks;
    pool_state outcome = pool__call(task, future);
    if (pool__unjoined_forks > before)
        pool__complain("pool_fork", task, "",
            "it returned with a fork not joined; call pool_join on each, on every path");
    return outcome;
}
#endif

/* A waiter counts as stuck until the moment that it is woken, so this never raises a false alarm.
 */
static void pool__check_progress(pool_executor *self) {
    unsigned most = POOL__GROWS_PAST_CORE ? self->max_size : self->core_size;
    if (POOL__CAN_GET_STUCK && self->stuck_workers > 0 &&
        self->stuck_workers == pool__seated_threads(self) && self->workers >= most &&
        self->starting == 0 && self->guests == 0 && !self->stopping && pool__all_queued(self) > 0)
        pool__complain(self->stuck_call, self->stuck_task, self->stuck_subject,
            ", but every worker waits like this, so it can never start; use a continuation, a "
            "stealing pool or a second pool");
}

/* For a thread that is about to wait for tasks without end. */
static void pool__note_stuck(pool_executor *self, pool__waiter *waiter) {
    const pool__worker *worker = pool__own_worker(self);
    if (!worker)
        return;
    const pool_future *awaited = waiter->subject;
    bool is_queued = awaited && pool__state(awaited) == POOL_PENDING;
    (void)snprintf(self->stuck_subject, sizeof self->stuck_subject,
        "it waits for a queued task%s%s", is_queued ? ", " : "",
        is_queued ? pool__task_names[awaited->task.kind] : "");
    self->stuck_call = pool__current_call;
    self->stuck_task = worker->job.task;
    waiter->is_stuck = true;
    self->stuck_workers++;
    pool__check_progress(self);
}

//> into waiter fields
bool is_stuck;

//> into fields
pool_future *held_futures;
unsigned stuck_workers;
unsigned guests; /* threads that run user code for the pool, and are not its workers */
const char *stuck_call; /* of the last worker to get stuck */
const pool_task *stuck_task;
char stuck_subject[160];
