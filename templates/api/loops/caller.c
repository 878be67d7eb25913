//> The caller's part in a loop

/* on_thread_start has not run on a thread outside the pool, so no piece does either. The loop opens
 * while a worker lives, and the last one does not leave while it is in demand. */
static bool pool__leave_to_workers(pool_executor *self, pool__loop *loop, bool is_proven) {
    pool__lock(&self->lock);
    int error = 0;
    while (!(error = pool__secure_worker(self)) && pool__live_workers(self) == 0)
        pool__wait_on(self, &self->awaiting_start, POOL_FOREVER); /* for on_thread_stop */
    if (!error)
        pool__open_loop(self, loop, is_proven);
    pool__unlock(&self->lock);
    return !error;
}

/* Called in a frame of its own. Runs `count` pieces from `first` on, with whoever comes to help. */
static int pool__share_out(
    pool_executor *self, pool__loop *loop, uint64_t first, uint64_t count, bool is_proven) {
    loop->threads = count < loop->threads ? (unsigned)count : loop->threads;
    pool__deal_shares(loop, first, count);
    bool is_shared = loop->is_left || loop->threads > 1;
#if POOL__HAS_LEFT_LOOPS
    if (loop->is_left && !pool__leave_to_workers(self, loop, is_proven)) {
        pool__serve(self); /* a start hook may have handed in a task before it failed */
        return EAGAIN;
    }
#endif
    if (is_shared && !loop->is_left)
        pool__open_loop(self, loop, is_proven);
    if (is_shared)
        pool__serve(self);
    if (!loop->is_left)
        pool__run_pieces(loop, pool__innermost, false);
    if (is_shared)
        pool__close_loop(self, loop);
    return loop->has_failed ? EIO : loop->was_stopped ? ECANCELED : 0;
}
