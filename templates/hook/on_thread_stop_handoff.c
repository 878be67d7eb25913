//> A hand-off pool is not saturated while on_thread_stop holds the seat that it needs.

//> into handoff offer
/* A worker does not wait, since the hook may be waiting for it. */
if (!self->idle.first && self->workers < self->max_size &&
    self->workers + self->leaving >= self->max_size && !pool__own_worker(self)) {
    pool__wait(self, &self->awaiting_start, POOL_FOREVER);
    continue;
}

//> into seat freed
pool__wake_all(self, &self->awaiting_start);
