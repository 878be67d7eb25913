//> No queue: a job goes straight to a worker

/* The list of idle workers is all that there is. */

static int pool__open_family(pool_executor *self) {
    (void)self;
    return 0;
}

static void pool__close_family(pool_executor *self) {
    (void)self;
}

static size_t pool__queued(pool_executor *self) {
    (void)self;
    return 0;
}

static bool pool__is_empty(pool_executor *self) {
    return pool__queued(self) == 0;
}

#if POOL__HAS_METRICS
static int64_t pool__oldest_queued(pool_executor *self) {
    (void)self;
    return POOL_FOREVER;
}
#endif

#if POOL__HAS_WORKER_CALLS
static bool pool__wake_worker(pool_executor *self) {
    return self->looking > 0 || pool__wake_to_look(self);
}

static bool pool__lacks_worker(const pool_executor *self) {
    return self->workers < self->max_size;
}
#endif

/* Whether an idle worker is there for this job. */
static bool pool__has_idle_worker(const pool_executor *self, const pool__job *job) {
    return self->idle.first && (self->idle.first->next || !pool__is_claimed_from(self, job));
}

static bool pool__request_room(pool_executor *self, const pool__job *job) {
    return !pool__has_idle_worker(self, job);
}
