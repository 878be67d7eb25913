//> When a pool that queues before it grows starts a worker.

static bool pool__wants_worker(const pool_executor *self) {
    return self->workers < self->core_size || self->workers == 0;
}
