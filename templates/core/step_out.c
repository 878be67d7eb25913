//> Running user code in the middle of a call.

/* Lets go of the lock, for user code to run on this thread until pool__step_in. */
static void pool__step_out(pool_executor *self, pool__frame *frame, pool_future *future) {
    pool__suspend(self);
    *frame = (pool__frame){self, pool__own_worker(self), future, pool__innermost};
    pool__innermost = frame;
}

static void pool__step_in(pool_executor *self, const pool__frame *frame) {
    pool__innermost = frame->outer;
    pool__resume(self);
}
