//> Timers without a future, in a pool with a capacity: from an array made with the pool.

/* Whoever holds a place is sure to get one. */
static pool_future *pool__new_timer(pool_executor *self) {
    pool_future *timer = self->free_timers;
    if (!timer)
        return &self->own_timers[self->own_timers_used++];
    self->free_timers = timer->next;
    return timer;
}

static void pool__free_timer(pool_executor *self, pool_future *timer) {
    timer->next = self->free_timers;
    self->free_timers = timer;
}

//> into fields
pool_future *own_timers, *free_timers;
size_t own_timers_used;
