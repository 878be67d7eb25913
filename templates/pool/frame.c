//> Which pool a thread is working for

static _Thread_local pool__frame *pool__innermost;

/* NULL unless this thread is inside a task, hook or drop function of the pool. */
static pool__frame *pool__frame_of(const pool_executor *self) {
    pool__frame *frame = pool__innermost;
    while (frame && frame->executor != self)
        frame = frame->outer;
    return frame;
}

/* The job that the frame is for, or for the end of. May be NULL. */
static pool__job *pool__job_in(const pool__frame *frame) {
    return frame->ending ? frame->ending : frame->job;
}

/* NULL unless this thread is a worker of the pool. */
static pool__worker *pool__own_worker(const pool_executor *self) {
    pool__frame *frame = pool__frame_of(self);
    return frame ? frame->worker : NULL;
}

#if POOL__HAS_STEALING
/* The worker that this thread is, but NULL during its thread hooks. */
#define pool__serving POOL__FAST_THREAD_LOCAL

static pool__worker *pool__serving_in(const pool_executor *self) {
    return pool__serving && pool__serving->frame.executor == self ? pool__serving : NULL;
}
#endif

/* Where this thread's stack stood when it entered its outermost frame. */
static _Thread_local uintptr_t pool__stack_base;

/* Whether user code that runs inside other calls has used three quarters of the stack. */
static bool pool__is_nested_too_deep(const pool_executor *self) {
    if (!pool__innermost || !pool__innermost->outer)
        return false;
    uintptr_t here = pool__stack_position();
    uintptr_t used = here < pool__stack_base ? pool__stack_base - here : here - pool__stack_base;
#if POOL__HAS_CALLERS_NEST
    uint64_t room = pool__own_worker(self) ? 0 : pool__stack_beyond(pool__stack_base);
    return used > (room ? room : self->stack_size) / 4 * 3;
#else
    return used > self->stack_size / 4 * 3;
#endif
}

/* For user code to run on this thread, until pool__leave. */
static void pool__enter(pool__frame *frame) {
    POOL__ASSERT_NONE_HELD();
    if (!pool__innermost)
        pool__stack_base = pool__stack_position();
    frame->outer = pool__innermost;
    pool__innermost = frame;
}

static void pool__leave(const pool__frame *frame) {
    pool__innermost = frame->outer;
}

/* Enters a new frame, in the middle of a call. The job may be NULL. */
static void pool__step_out(pool_executor *self, pool__frame *frame, pool__job *job) {
    *frame = (pool__frame){.executor = self, .worker = pool__own_worker(self), .job = job};
    pool__enter(frame);
}
