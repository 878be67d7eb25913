//> No queue: a job goes straight to a worker.

static bool pool__is_idle(pool_executor *self) {
    return self->busy == 0;
}
