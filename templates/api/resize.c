//> Changing the sizes and the keep-alive of a running pool

/* Called with the pool's lock. */
static void pool__set_sizes(pool_executor *self, unsigned core_size, unsigned max_size) {
    unsigned old_core_size = self->core_size;
    self->core_size = core_size;
    self->max_size = max_size;
    self->has_failed_start = false;
    pool__show_staffing(self);
    pool__announce_vacancy(self);
    /* They look at the new limits, and start their keep-alive again. */
    if (core_size < old_core_size || max_size < self->workers)
        pool__wake_all_sleepers(self);
    size_t demand = pool__demand(self);
    for (unsigned size = old_core_size; size < core_size && demand > 0; size++, demand--)
        if (self->phase != POOL__OPEN || self->workers >= self->core_size ||
            pool__start_worker(self, NULL) != 0)
            break;
}

int pool_resize(pool_executor *self, unsigned core_size, unsigned max_size) {
    if (max_size < 1 || max_size < core_size || max_size > POOL__MOST_WORKERS)
        return EINVAL;
    if (pool__is_inherited(self))
        return ESHUTDOWN;
    pool__begin_visit(self);
    pool__lock(&self->lock);
    int error = self->phase == POOL__OPEN ? 0 : ESHUTDOWN;
    if (!error)
        pool__set_sizes(self, core_size, max_size);
    pool__settle_and_unlock(self);
    pool__serve(self);
    pool__end_visit(self);
    return error;
}

int pool_set_keep_alive(pool_executor *self, int64_t keep_alive) {
    if (keep_alive < 0 || (keep_alive == 0 && POOL__CORE_TIMEOUT))
        return EINVAL;
    if (pool__is_inherited(self))
        return ESHUTDOWN;
    pool__begin_visit(self);
    pool__lock(&self->lock);
    int error = self->phase == POOL__OPEN ? 0 : ESHUTDOWN;
    if (!error && keep_alive < atomic_exchange(&self->keep_alive, keep_alive))
        pool__wake_all_sleepers(self);
    pool__unlock(&self->lock);
    pool__end_visit(self);
    return error;
}

//> into declarations
/* Sets both sizes, or on EINVAL or ESHUTDOWN neither. No running task is disturbed: workers above
 * max_size exit as soon as they are idle, and those above core_size after the keep-alive. */
int pool_resize(pool_executor *pool, unsigned core_size, unsigned max_size);

/* EINVAL if it is negative, or 0 while core workers time out. ESHUTDOWN. */
int pool_set_keep_alive(pool_executor *pool, int64_t keep_alive);
