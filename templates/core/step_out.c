//> Running user code in the middle of a call

/* Lets go of the lock, for user code to run on this thread until pool__step_in. */
static void pool__step_out(pool_executor *self, pool__frame *frame, pool_future *future) {
    *frame = (pool__frame){.executor = self, .worker = pool__own_worker(self), .future = future};
#if POOL__HAS_MANUAL_CLOCK
    self->awake += !pool__frame_of(self);
#endif
#if POOL__HAS_CHECKS
    self->guests += !frame->worker;
#endif
    pool__suspend(self);
    POOL__ASSERT_NONE_HELD();
    pool__enter(frame);
}

static void pool__step_in(pool_executor *self, const pool__frame *frame) {
    pool__innermost = frame->outer;
    pool__resume(self);
#if POOL__HAS_MANUAL_CLOCK
    pool__doze_if_outside(self);
#endif
#if POOL__HAS_CHECKS
    self->guests -= !frame->worker;
#endif
}
