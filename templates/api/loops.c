//> Parallel loops

/* Called once every piece has ended. */
static int pool__finish_loop(pool__loop *loop) {
    if (loop->has_failed) {
        pool__copy_result(loop->result, &loop->failure);
        return EIO;
    }
    if (loop->was_stopped)
        return ECANCELED;
#if POOL__HAS_REDUCE
    pool__reduce(loop->partials, loop->piece_count, loop->result);
#endif
    return 0;
}

static void pool__mark_loop_done(pool_future *future, int error) {
    pool_state failure = error == EIO ? POOL_FAILED : POOL_CANCELLED;
    pool__mark_done(future, error ? failure : POOL_SUCCEEDED);
}

#if POOL__HAS_LEFT_LOOPS
/* on_thread_start has not run on a thread outside the pool, so no piece does either. The loop opens
 * while a worker lives, and the last one does not leave while it is in demand. */
static int pool__leave_to_workers(pool_executor *self, pool__loop *loop) {
    pool__lock(&self->lock);
    int error = 0;
    while (!(error = pool__secure_worker(self)) && pool__live_workers(self) == 0)
        pool__wait_on(self, &self->awaiting_start, POOL_FOREVER); /* for on_thread_stop */
    if (!error)
        pool__open_loop(self, loop);
    pool__unlock(&self->lock);
    return error ? EAGAIN : 0;
}
#endif

/* For a thread with a hold. */
static int pool__run_loop(pool_executor *self, pool__loop *loop) {
    unsigned threads = loop->piece_count < self->core_size ? loop->piece_count : self->core_size;
    threads = threads > 0 ? threads : 1;
    pool__deal_shares(loop, threads);
    loop->wanted = threads - !loop->is_left;
#if POOL__HAS_LEFT_LOOPS
    if (loop->is_left && pool__leave_to_workers(self, loop) != 0)
        return EAGAIN;
#endif
    if (!loop->is_left && threads > 1)
        pool__open_loop(self, loop);
    pool__serve(self);
    pool__frame frame;
    pool__step_out(self, &frame, loop->stop_source);
    if (!loop->is_left)
        pool__run_pieces(loop->shares);
    if (loop->is_left || threads > 1)
        pool__await_helpers(self, loop);
    int error = pool__finish_loop(loop);
    pool__leave(&frame);
    return error;
}

int pool_for(pool_executor *self, pool_future *future, pool_task task, size_t grain) {
#if POOL__HAS_CHECKS
    pool__look_up(__func__, self, future, &task, false);
#endif
    pool_future unread;
    pool__loop loop; /* no initializer, which would write all of its shares */
    loop.result = pool__arm(future ? future : &unread, self, &task, POOL__FOR_CALLER).future;
    uint64_t length = 0;
    if (!self || !pool__get_range(&task, &loop.begin, &length)) {
        pool__mark_loop_done(loop.result, EINVAL);
        return EINVAL;
    }
    if (pool__is_inherited(self))
        return pool__refuse_inherited(loop.result);
    const pool__frame *inside = pool__frame_of(self);
    loop.stop_source = inside ? inside->job : NULL;
    pool__copy_task(&loop.task, &task);
    pool__cut_range(&loop, length, grain);
    atomic_init(&loop.has_failed, false);
    atomic_init(&loop.was_stopped, false);
    atomic_init(&loop.helpers, 0);
    loop.joined = 0;
    loop.caller = (pool__list){NULL, NULL};
    loop.is_left = POOL__LEAVES_LOOPS && !inside;
#if POOL__HAS_REDUCE
    pool__partials partials;
    loop.partials = &partials;
#endif

    pool__begin_hold(self);
    bool may_start = self->phase == POOL__OPEN || (inside && self->phase <= POOL__DRAINED);
    int error = may_start ? pool__run_loop(self, &loop) : ESHUTDOWN;
    pool__mark_loop_done(loop.result, error);
    pool__release_hold(self);
    return error;
}

//> into declarations
/* Calls a `range` task on pieces that cover its range, on this thread and on idle workers, and
 * returns when all have ended. No piece is shorter than `grain`; 0 lets the pool choose. `future`,
 * which may be NULL, gets the result. EIO: a piece failed. ECANCELED: a stop was requested.
 * ESHUTDOWN. EINVAL: the task is not a range. The arguments stay yours. */
#if POOL__HAS_LEFT_LOOPS
/* A caller outside the pool runs no piece, and waits for workers: EAGAIN if none can start. */
#endif
int pool_for(pool_executor *pool, pool_future *future, pool_task task, size_t grain);
