//> Posts that are given to a function

static bool pool__goes_to_on_done(const pool_future *future) {
    return future && future->observer == POOL__FOR_ON_DONE;
}

/* For a post that is done, and has yet to leave its group. */
static void pool__give_to_on_done(pool_executor *self, const pool__job *job) {
#if POOL__HAS_CHECKS
    pool__forget_future(self, job->future);
#endif
#if POOL__HAS_LANES
    pool__serve(self); /* its lane has moved on */
#endif
    pool__frame frame;
    pool__step_out(self, &frame, NULL);
#if POOL__HAS_GROUPS
    /* The future may be freed, so the frame has a task of its own, with only the group. */
    frame.ending = &(pool__job){.task = &(pool_task){.group = pool__group_of(job)}};
#endif
    pool__on_done(self, job->future);
    pool__leave(&frame);
}
