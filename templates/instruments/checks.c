//> Checks for mistakes, which print one line and abort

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

static void pool__remove_future(pool_future **link) {
    const pool_future *future = *link;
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

/* Returns whether the pool held it. */
static bool pool__forget_future(pool_executor *self, pool_future *future) {
    pool__lock(&self->checks_lock);
    pool_future **link = pool__find_future(self, future);
    bool was_held = *link;
    if (was_held)
        pool__remove_future(link);
    pool__unlock(&self->checks_lock);
    return was_held;
}

static void pool__look_up(
    const char *call, pool_executor *self, pool_future *future, const pool_task *task, bool adds) {
    if (!self || !future || pool__is_inherited(self))
        return;
    pool__lock(&self->checks_lock);
    pool_future **link = pool__find_future(self, future);
    if (*link)
        pool__complain(call, task, "the pool still holds this ", "future",
            "; wait until it is done (a post: delivered; a fork: joined), or use another");
    if (adds) {
        future->branches[0] = future->branches[1] = NULL;
        *link = future;
    }
    pool__unlock(&self->checks_lock);
}

static void pool__set_owner(pool_executor **owner, pool_executor *self) {
    atomic_store((_Atomic(pool_executor *) *)(void *)owner, self);
}

static void pool__check_owner(const char *call, pool_executor *self, pool_executor **owner,
    const char *subject, const pool_task *task) {
    pool_executor *user = atomic_load((_Atomic(pool_executor *) *)(void *)owner);
    if (self && user && user != self)
        pool__complain(call, task, "this ", subject,
            " is in use by another pool; give each pool its own, or wait until it is empty");
}

static void pool__check_hand_in(
    const char *call, pool_executor *self, pool_future *future, const pool_task *task) {
#if POOL__HAS_GROUPS
    if (task->group && pool__is_valid(task))
        pool__check_owner(call, self, &task->group->pool__owner, "group", task);
#endif
#if POOL__HAS_LANES
    if (task->lane && pool__is_valid(task))
        pool__check_owner(call, self, &task->lane->pool__owner, "lane", task);
#endif
    pool__look_up(call, self, future, task, true);
}

static void pool__check_batch(const char *call, pool_executor *self, pool_future *futures,
    const pool_task *tasks, size_t count) {
    for (size_t i = 0; tasks && i < count; i++)
        pool__check_hand_in(call, self, futures ? &futures[i] : NULL, &tasks[i]);
}

static _Thread_local size_t pool__unjoined_forks;

static void pool__check_fork(pool_future *fork, const pool_task *task) {
    pool__look_up("pool_fork", pool_current(), fork, task, true);
    pool__unjoined_forks += pool_current() && !pool__is_inherited(pool_current());
}

static void pool__check_join(pool_future *fork) {
    pool_executor *self = pool_current();
    if (self && !pool__is_inherited(self))
        pool__unjoined_forks -= pool__forget_future(self, fork);
}

static pool_state pool__call_checked(const pool_task *task, pool_future *future) {
    size_t before = pool__unjoined_forks;
    pool_state outcome = pool__call(task, future);
    if (pool__unjoined_forks > before)
        pool__complain("pool_fork", task, "it returned with a ", "fork",
            " not joined; call pool_join on each, on every path");
    return outcome;
}

//> into shared fields
_Alignas(POOL__CACHE_LINE) pool__mutex checks_lock;
pool_future *held_futures;
