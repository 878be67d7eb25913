//> Timers without a future, in a pool with no capacity: one allocation each.

static pool_future *pool__new_timer(pool_executor *self) {
    (void)self;
    return malloc(sizeof(pool_future));
}

static void pool__free_timer(pool_executor *self, pool_future *timer) {
    (void)self;
    free(timer);
}
