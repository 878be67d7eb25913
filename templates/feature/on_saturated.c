//> The saturation hook

/* Lets go of the lock. */
static void pool__run_saturation_hook(pool_executor *self, const pool__job *job) {
    self->busy++;
    pool__frame frame;
    pool__step_out(self, &frame, NULL);
    pool__on_saturated(self, job->task);
    pool__step_in(self, &frame);
    pool__end_busy(self);
}
