//> The worker loop of a hand-off pool

#if POOL__HAS_HELD_JOBS
static void pool__look_for_ready(pool_executor *self, pool__worker *worker) {
    if (pool__take_ready(self, worker))
        self->busy++;
}
#endif

/* Waits to be handed a job, or returns false if the worker should exit. Lets go of the lock. */
static bool pool__await_job(pool_executor *self, pool__worker *worker) {
    for (bool timed_out = false; !worker->job.task;) {
#if POOL__HAS_RESIZE
        if (pool__is_surplus(self))
            return false;
#endif
#if POOL__HAS_HELD_JOBS
        pool__look_for_ready(self, worker);
        if (worker->job.task)
            break;
#endif
        if (self->phase != POOL__OPEN || (timed_out && pool__may_retire(self)))
            return false;
        self->times_idle++;
        pool__wake_one(self, &self->awaiting_room);
        int verdict = pool__wait_idle(self, worker, &worker->spinner, pool__idle_alarm(self));
        if (verdict == POOL__TO_LOOK)
            pool__stop_looking(self);
        timed_out = verdict == ETIMEDOUT;
    }
    return true;
}

static void pool__work(pool_executor *self, pool__worker *worker) {
    while (pool__await_job(self, worker)) {
#if POOL__HAS_HELD_JOBS
        pool__serve_ready(self);
#endif
        pool__unlock(self);
        pool__ending ending = pool__run_on(worker);
        pool__lock(self);
        /* The lock is held from the future's being done until the worker is idle, so whoever sees
         * that and submits again finds it there. */
        pool__end(self, worker->job, ending);
        worker->job.task = NULL;
#if POOL__HAS_HELD_JOBS
        pool__look_for_ready(self, worker);
#endif
        pool__end_busy(self);
    }
}

#if POOL__HAS_ON_THREAD_STOP
static void pool__replace_worker(pool_executor *self) {
    pool__wake_all(self, &self->awaiting_start); /* submitters wait for the seat */
}
#endif

//> into worker fields
pool__spinner spinner;

//> into fields
atomic_uint times_idle; /* counts workers going idle; submitters spin on it without the lock */
