//> Parallel loops

static _Thread_local pool__spinner pool__loop_spinner;

enum { POOL__LOOKS_AT_HELPERS = 64 };

/* Returns whether the loop was left open for more. May let go of the lock. */
static bool pool__call_helpers(pool_executor *self, pool__loop *loop) {
    pool__make_offers(self, loop);
    unsigned wanted = loop->wanted;
    if (wanted == 0)
        return false;
    pool__append(&self->open_loops, &loop->link);
    pool__note_open_loops(self);
#if POOL__HAS_SHARED_QUEUE
    wanted -= self->has_searcher && !pool__has_work(self);
#endif
    while (wanted > 0 && pool__wake_one(self, &self->idle))
        wanted--;
    for (; wanted > 0 && self->workers < self->core_size && self->phase == POOL__OPEN; wanted--)
        if (pool__start_worker(self) != 0)
            break;
    return true;
}

/* Called without the lock. Returns once no helper has the loop, or can get it. */
static void pool__dismiss_helpers(pool_executor *self, pool__loop *loop, bool was_open) {
    for (int looks = POOL__SPIN ? POOL__LOOKS_AT_HELPERS : 0; looks > 0 && loop->helpers; looks--)
        pool__relax(1);
    if (!was_open && loop->helpers == 0)
        return;
    pool__lock(self);
    if (loop->wanted > 0)
        pool__close_loop(self, loop);
    pool__take_back_offers(self, loop);
    pool__waiter waiter = {.list = &loop->caller};
    if (atomic_fetch_or(&loop->helpers, POOL__AWAITED) > 0)
        pool__wait_as(self, &waiter, &pool__loop_spinner, POOL_FOREVER, POOL_FOREVER);
    pool__unlock(self);
}

/* Called without the lock, once every piece has ended. */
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
    pool__mark_done(future, error ? failure : POOL_SUCCEEDED, NULL);
}

/* Lets go of the lock. */
static int pool__run_loop(pool_executor *self, pool__loop *loop) {
    unsigned threads = loop->piece_count < self->core_size ? loop->piece_count : self->core_size;
    threads = threads > 0 ? threads : 1;
    pool__deal_shares(loop, threads);
    loop->wanted = threads - 1;
#if POOL__HAS_LEFT_LOOPS
    loop->is_left = !pool__frame_of(self);
    loop->is_spent = false;
    loop->wanted += loop->is_left;
    if (loop->is_left)
        self->unattended_loops++;
#endif
    self->busy++;
    bool was_open = pool__call_helpers(self, loop);
#if POOL__HAS_LEFT_LOOPS
    if (loop->is_left && pool__leave_to_workers(self, loop) != 0) {
        pool__mark_loop_done(loop->result, EAGAIN);
        pool__end_busy(self);
        return EAGAIN;
    }
#endif

    pool__frame frame;
    pool__step_out(self, &frame, loop->stop_source);
#if POOL__HAS_LEFT_LOOPS
    if (!loop->is_left)
        pool__run_pieces(loop->shares);
#else
    pool__run_pieces(loop->shares);
#endif
    pool__dismiss_helpers(self, loop, was_open);
    int error = pool__finish_loop(loop);
    pool__mark_loop_done(loop->result, error);
    pool__step_in(self, &frame);
    pool__end_busy(self);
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
    loop.stop_source = inside ? inside->future : NULL;
    pool__copy_task(&loop.task, &task);
    pool__cut_range(&loop, length, grain);
    atomic_init(&loop.has_failed, false);
    atomic_init(&loop.was_stopped, false);
    atomic_init(&loop.helpers, 0);
    loop.joined = 0;
    loop.caller.first = NULL;
#if POOL__HAS_REDUCE
    pool__partials partials;
    loop.partials = &partials;
#endif

    pool__lock(self);
    bool may_start = self->phase == POOL__OPEN || (inside && self->phase == POOL__CLOSED);
    int error = may_start ? pool__run_loop(self, &loop) : ESHUTDOWN;
    pool__unlock(self);
    if (!may_start)
        pool__mark_loop_done(loop.result, error);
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
