//> Giving a job straight to one worker

/* Accepts a job for a worker that is idle or about to start. From now on it counts as running. */
static void pool__assign(pool_executor *self, pool__worker *worker, const pool__job *job) {
    worker->job = *job;
    if (!job->future) {
        worker->job.task = &worker->task;
        pool__copy_task(&worker->task, job->task);
    }
#if POOL__HAS_RECORDS
    if (pool__is_record(job->future))
        worker->job = pool__move_record(self, &worker->record, job->future);
#endif
    pool__accept(self, &worker->job);
#if POOL__HAS_LANES
    if (job->task->lane) {
        pool__join_lane(worker->job.future);
        pool__give_turn(worker->job.future);
    }
#endif
    pool__toggle_running(worker->job.future);
    self->busy++;
#if POOL__HAS_THREADS_FIRST
    self->demand++;
    self->starting_with_job++;
#endif
}

/* The one way back from being accepted: the worker did not start. Leaves `busy` to the caller. */
static void pool__unassign(pool_executor *self, pool__worker *worker) {
    pool__toggle_running(worker->job.future);
    self->accepted--;
#if POOL__HAS_THREADS_FIRST
    self->demand--;
    self->starting_with_job--;
#endif
#if POOL__HAS_HELD_JOBS
    if (worker->job.future)
        pool__undo_ties(self, worker->job.future);
#endif
}

/* Until its worker is known to have started, the stats leave the job out, so `accepted` never
 * falls. */
static void pool__end_trial(pool_executor *self, pool__worker *worker) {
    self->jobs_on_trial -= worker->is_on_trial;
    worker->is_on_trial = false;
}

/* Starts a worker that runs the job first. May let go of the lock. */
POOL__RARE static int pool__start_worker_for(pool_executor *self, const pool__job *job) {
    pool__worker *worker = NULL;
    int error = pool__take_seat(self, &worker);
    if (error)
        return error;
    pool__assign(self, worker, job);
    worker->is_on_trial = true;
    self->jobs_on_trial++;
    error = pool__launch(self, worker);
    pool__end_trial(self, worker);
    if (error) {
        pool__unassign(self, worker);
        pool__undo_launch(self, worker);
#if POOL__HAS_STRANDED_JOBS
        pool__drop_stranded(self);
#endif
        pool__end_busy(self);
    }
    return error;
}

//> into worker fields
bool is_on_trial; /* guarded by the pool's lock */

//> into fields
unsigned jobs_on_trial;
