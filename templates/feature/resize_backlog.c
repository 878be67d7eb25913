//> Raising the core size starts workers for what is queued.

/* May let go of the lock. */
static void pool__hire_for_backlog(pool_executor *self, unsigned old_core_size) {
    size_t backlog = pool__queued(self);
    for (unsigned hired = 0; hired < backlog && old_core_size + hired < self->core_size; hired++)
        if (self->phase != POOL__OPEN || self->workers >= self->core_size || pool__hire(self) != 0)
            return;
}
