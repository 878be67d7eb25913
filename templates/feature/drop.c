//> Drop functions.

/* Lets go of the lock. */
static void pool__clean_up(pool_executor *self, const pool__job *job) {
    //> insert exempt from drop
    pool__frame frame;
    pool__step_out(self, &frame, NULL);
    pool__call_drop(pool__task_of(job));
    pool__step_in(self, &frame);
}

//> into dropping
pool__clean_up(self, job);
