//> Delivering posts

/* Called with the posts' lock. */
static int pool__await_post(pool_executor *self, int64_t deadline) {
    if (pool__is_past(self, deadline))
        return ETIMEDOUT;
    pool__waiter waiter;
    pool__awaited awaited = {.kind = POOL__A_POST, .subject = self};
    pool__open_waiter(&waiter, &awaited);
    pool__add_watch(&waiter, &self->posts_lock, &self->takers, pool__may_need_help(self, deadline));
    pool__wait_for_tasks(self, &waiter, NULL, deadline, POOL_FOREVER);
    return awaited.has_given_up ? EDEADLK : 0;
}

int pool_take(pool_executor *self, pool_future **done, int64_t timeout) {
    if (!self || !done)
        return EINVAL;
    *done = NULL;
    if (pool__is_inherited(self))
        return ESHUTDOWN;
    int64_t deadline = pool__deadline_in(self, timeout);
    pool__begin_visit(self);
#if POOL__HAS_GROUPS
    pool__enforce_limits(self);
#endif
    pool__lock(&self->posts_lock);
    int error = 0;
#if POOL__HAS_LANES
    pool__set_taking(self, deadline, true);
#endif
    while (!error && !self->done_posts.first)
        error = self->phase == POOL__TERMINATED ? ESHUTDOWN : pool__await_post(self, deadline);
#if POOL__HAS_LANES
    pool__set_taking(self, deadline, false);
#endif
    pool__link *first = error == EDEADLK ? NULL : self->done_posts.first;
    if (first) {
        *done = POOL__OWNER(first, pool_future, part_of.post_link);
        pool__unlink(&self->done_posts, first);
        pool__update_beacon(self);
#if POOL__HAS_CHECKS
        pool__forget_future(self, *done);
#endif
    }
    pool__unlock(&self->posts_lock);
    pool__end_visit(self);
    return first ? 0 : error;
}

static const pool__beacon *pool__use_beacon(pool_executor *self) {
    pool__lock(&self->posts_lock);
    self->is_beacon_in_use = true;
    pool__update_beacon(self);
    pool__unlock(&self->posts_lock);
    return &self->beacon;
}

#ifdef _WIN32
void *pool_completion_handle(pool_executor *self) {
    return pool__use_beacon(self)->read_end;
}
#else
int pool_completion_fd(pool_executor *self) {
    return pool__is_inherited(self) ? -1 : pool__use_beacon(self)->read_end;
}
#endif

//> into declarations
/* Delivers a posted future, in finishing order: ETIMEDOUT, or ESHUTDOWN once the pool has
 * terminated and none is left. A time-out of 0 or less polls, -1 too. */
int pool_take(pool_executor *pool, pool_future **done, int64_t timeout);

#ifdef _WIN32
/* An event that is set exactly while pool_take would not wait. It is the pool's, so do not reset or
 * close it. */
void *pool_completion_handle(pool_executor *pool);
#else
/* For poll or epoll: readable exactly while pool_take would not wait. It is the pool's, so do not
 * read or close it. Under EPOLLET, call pool_take until ETIMEDOUT. */
int pool_completion_fd(pool_executor *pool);
#endif
