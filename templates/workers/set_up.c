//> Running on_thread_start

/* Queues the job that came with a failed start, beyond the capacity if need be. */
static void pool__pass_on_first_job(pool_executor *self, pool__worker *worker) {
    pool__job job = worker->job;
    worker->job = (pool__job){.task = NULL};
#if POOL__HAS_GROUPS
    pool_group *group = job.task->group;
#endif
    pool__hold_for(self, &job);
    job.is_cleared = true;
#if POOL__HAS_MAX_WAIT
    job.is_let_in = true;
#endif
    pool__lock(&self->lock);
    self->idle -= POOL__BUSY;
#if POOL__HAS_BLOCKING
    pool__set_role(self, worker, 0);
#endif
#if POOL__HAS_WORKER_PLACES
    pool__force_place(self);
#endif
    bool is_queued = !self->stopping && pool__place(self, &job) == 0;
    self->counts[POOL__ACCEPTED] -= is_queued; /* for the second time */
    pool__unlock(&self->lock);
    if (!is_queued)
        pool__end(self, worker, &job, POOL__DROPPED);
#if POOL__HAS_GROUPS
    if (is_queued && group)
        pool__leave_group(self, group, 1);
#endif
    pool__end_hold(self);
}

static bool pool__set_up_unawaited(pool_executor *self, pool__worker *worker) {
    pool__join_predecessor(worker);
    bool has_job = worker->is_busy;
    worker->is_busy = false;
    bool is_set_up = pool__on_thread_start(self) == 0;
    worker->is_busy = has_job && is_set_up;
    if (has_job && !is_set_up)
        pool__pass_on_first_job(self, worker);
    if (!is_set_up)
        pool__leave(&worker->frame);

    pool__lock(&self->lock);
    pool__conclude_start(self, worker, is_set_up);
    pool__settle_and_unlock(self);
    if (!is_set_up) {
        pool__serve(self);
        pool__reap(self, worker);
        pool__note_visit(-1);
    }
    return is_set_up;
}

/* Returns false if the thread is to exit. */
static bool pool__set_up(pool_executor *self, pool__worker *worker) {
    if (!worker->is_awaited)
        return pool__set_up_unawaited(self, worker);
    bool is_set_up = pool__on_thread_start(self) == 0;
    pool__lock(&self->lock);
    worker->stage = is_set_up ? POOL__SET_UP : POOL__NOT_SET_UP;
    pool__wake_all(&worker->handshake);
    while (worker->stage == POOL__SET_UP)
        pool__wait_on(self, &worker->handshake, POOL_FOREVER);
    pool__unlock(&self->lock);
    return is_set_up;
}
