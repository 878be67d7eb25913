//> Handing a job to one worker, and starting a worker for it.

/* Accepts a job and gives it to a worker. From now on it counts as running. */
static void pool__assign(pool_executor *self, pool__worker *worker, const pool__job *job) {
    worker->job = *job;
    worker->has_job = true;
    pool__toggle_running(job->future);
    self->accepted++;
    self->busy++;
}

static bool pool__take_assigned(pool__worker *worker, pool__job *job) {
    if (!worker->has_job)
        return false;
    worker->has_job = false;
    *job = worker->job;
    return true;
}

/* Starts a worker that runs the job first. May let go of the lock. */
POOL__RARE static int pool__hire_for(pool_executor *self, const pool__job *job) {
    pool__worker *worker = NULL;
    int error = pool__find_seat(self, &worker);
    if (error)
        return error;
    pool__assign(self, worker, job);
    error = pool__launch(self, worker);
    if (error) {
        pool__toggle_running(job->future);
        self->accepted--;
        pool__rest(self);
    }
    return error;
}

//> into worker fields
bool has_job; /* it and `job` are guarded by the pool's lock */
pool__job job; /* handed over, past any queue */
pool__spinner spinner;
