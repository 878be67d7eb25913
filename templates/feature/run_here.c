//> Running a task inside another call.

/* Runs an accepted job on this thread, as the pool's in every way. Lets go of the lock. */
static void pool__run_here(pool_executor *self, const pool__job *job) {
    self->busy++;
    pool__toggle_running(job->future);
    pool__frame frame;
    pool__step_out(self, &frame, job->future);
    pool_state outcome = pool__perform(job);
    pool__step_in(self, &frame);
    pool__count(self, outcome);
    pool__finish(self, job->future, outcome);
    pool__rest(self);
}
