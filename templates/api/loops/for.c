//> Parallel loops

/* For a thread with a hold. */
static int pool__run_loop(pool_executor *self, pool__loop *loop, uint64_t length, size_t grain) {
    const pool__frame *inside = pool__frame_of(self);
    int phase = self->phase;
    if (phase > (inside ? POOL__DRAINED : POOL__OPEN))
        return ESHUTDOWN;
    unsigned core_size = self->core_size;
    loop->threads = core_size > 0 ? core_size : 1;
    loop->stop_source = inside ? inside->job : NULL;
    loop->is_left = POOL__LEAVES_LOOPS && !inside;
    atomic_init(&loop->has_failed, false);
    atomic_init(&loop->was_stopped, false);
#if POOL__HAS_REDUCE
    loop->result_size = pool__reduces(&loop->task) ? pool__result_size(&loop->task) : 0;
#endif
    uint64_t count = pool__clamp(pool__count_pieces(loop, length, grain), 1, UINT64_MAX);
    loop->piece_length = length / count;
    loop->longer_pieces = length % count;
    pool__frame frame;
    pool__step_out(self, &frame, loop->stop_source);
#if POOL__HAS_REDUCE
    loop->result_size = count > 1 ? loop->result_size : 0;
    int error = loop->result_size > 0 ? pool__run_reduction(self, loop, count, grain > 0)
                                      : pool__share_out(self, loop, 0, count, grain > 0);
#else
    int error = pool__share_out(self, loop, 0, count, grain > 0);
#endif
    pool__leave(&frame);
    return error;
}

/* Takes NULL. */
static int pool__end_loop(pool_future *future, int error) {
    pool_state failure = error == EIO ? POOL_FAILED : POOL_CANCELLED;
    if (future)
        pool__mark_done(future, error ? failure : POOL_SUCCEEDED);
    return error;
}

int pool_for(pool_executor *self, pool_future *future, pool_task task, size_t grain) {
#if POOL__HAS_CHECKS
    pool__look_up(__func__, self, future, &task, false);
#endif
    if (future)
        pool__arm(future, self, &task, POOL__FOR_CALLER);
    pool__loop loop; /* no initializer, which would write all of its shares */
    uint64_t length = 0;
    if (!self || !pool__get_range(&task, &loop.begin, &length))
        return pool__end_loop(future, EINVAL);
    if (pool__is_inherited(self))
        return pool__refuse_inherited(future);
    loop.future = future;
    pool__copy_task(&loop.task, &task);
    pool__begin_hold(self);
    int error = pool__end_loop(future, pool__run_loop(self, &loop, length, grain));
    pool__release_hold(self);
    return error;
}

unsigned pool_loop_slot(void) {
    return pool__innermost ? pool__innermost->slot : 0;
}

//> into declarations
/* Calls a `range` task on pieces that cover its range, on this thread and on idle workers, and
 * returns when all have ended. A piece is at least `grain` long, and shorter than twice that; 0
 * lets the pool choose. `future`, which may be NULL, gets the result. EIO: a piece failed.
 * ECANCELED: a stop was requested. ESHUTDOWN. EINVAL: the task is not a range. The arguments stay
 * yours. */
#if POOL__HAS_REDUCE
/* ENOMEM: a reduction has no memory for the results of its pieces. */
#endif
#if POOL__HAS_LEFT_LOOPS
/* A caller outside the pool runs no piece, and waits for workers: EAGAIN if none can start. */
#endif
int pool_for(pool_executor *pool, pool_future *future, pool_task task, size_t grain);

/* In a piece: a number below core_size that no other thread in the same loop has. Elsewhere 0. */
unsigned pool_loop_slot(void);
