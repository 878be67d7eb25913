//> The calls of a pool with completions.

int pool_post(pool_executor *self, pool_future *future, pool_task task) {
    if (!future)
        return EINVAL;
    pool__arm(future, self, &task);
    future->watched = true;
    return pool__hand_in(self, &(pool__job){.future = future});
}

int pool_take(pool_executor *self, pool_future **done, int64_t timeout) {
    if (!self || !done)
        return EINVAL;
    int64_t deadline = pool__deadline(timeout);
    pool__lock(self);
    while (!self->first_done && self->phase != POOL__TERMINATED &&
        pool__wait(self, &self->takers, deadline)) {
    }
    int error = 0;
    *done = self->first_done;
    if (*done) {
        self->first_done = (*done)->next_done;
        pool__update_beacon(self);
    } else {
        error = self->phase == POOL__TERMINATED ? ESHUTDOWN : ETIMEDOUT;
    }
    pool__unlock(self);
    return error;
}

int pool_completion_fd(pool_executor *self) {
    pool__lock(self);
    self->beacon_in_use = true;
    pool__update_beacon(self);
    int descriptor = self->beacon.read_end;
    pool__unlock(self);
    return descriptor;
}

//> into declarations
/* Like pool_submit, but after 0 the pool holds the future, even once it is done, until pool_take
 * returns it. A post that will never run is delivered as POOL_CANCELLED, with no drop call. */
int pool_post(pool_executor *pool, pool_future *future, pool_task task);

/* Gives back a posted future, in finishing order: ETIMEDOUT, or ESHUTDOWN once the pool has
 * terminated and all are taken. A time-out of 0 or less polls, -1 too. */
int pool_take(pool_executor *pool, pool_future **done, int64_t timeout);

/* For poll or epoll: readable exactly while pool_take would not wait. It is the pool's, so do not
 * read or close it. Under EPOLLET, take until ETIMEDOUT. */
int pool_completion_fd(pool_executor *pool);
