//> Workers that help with loops

/* A worker with nothing to do joins an open loop under the loops' lock. It leaves under that lock
 * too, which is its last touch of the loop. */

/* Called with that lock, as is the next. */
static void pool__stop_wanting(pool_executor *self, pool__loop *loop, unsigned count) {
    self->helpers_wanted -= count;
    loop->wanted -= count;
    if (count > 0 && loop->wanted == 0)
        pool__unlink(&self->open_loops, &loop->link);
}

static pool__share *pool__join_loop(pool_executor *self, pool__loop *loop) {
    if (!pool__has_pieces(loop)) {
        pool__stop_wanting(self, loop, loop->wanted);
        return NULL;
    }
    loop->helpers++;
    pool__stop_wanting(self, loop, 1);
    return &loop->shares[++loop->joined % loop->share_count];
}

static void pool__open_loop(pool_executor *self, pool__loop *loop) {
    pool__lock(&self->loops_lock);
    pool__append(&self->open_loops, &loop->link);
    self->helpers_wanted += loop->wanted;
    pool__unlock(&self->loops_lock);
}

/* One that takes turns with tasks joins only a loop that no thread works on. */
static bool pool__take_share(pool_executor *self, pool__worker *worker, bool takes_turns) {
    if (self->helpers_wanted == 0)
        return false;
    pool__lock(&self->loops_lock);
    for (pool__link *link = self->open_loops.first, *next; link && !worker->share; link = next) {
        next = link->next;
        pool__loop *loop = POOL__OWNER(link, pool__loop, link);
        if (!takes_turns || (loop->is_left && loop->joined == 0))
            worker->share = pool__join_loop(self, loop);
    }
    pool__unlock(&self->loops_lock);
    if (!worker->share)
        return false;
    worker->job = (pool__job){.task = NULL};
#if POOL__HAS_WORKER_PLACES
    pool__force_place(self);
    worker->job.place = POOL__PLACE;
    worker->owes_call = true; /* a task may have counted on this worker */
#endif
    return true;
}

static void pool__help_with_loop(pool_executor *self, pool__worker *worker) {
    pool__share *share = worker->share;
    pool__loop *loop = share->loop;
    worker->share = NULL;
    worker->frame.job = loop->stop_source;
#if POOL__HAS_STEALING
    worker->deque.root = loop->stop_source;
#endif
    pool__run_pieces(share);
#if POOL__HAS_WORKER_PLACES
    pool__free_place(self, &worker->job);
#endif
#if POOL__HAS_STEALING
    worker->deque.root = &worker->job;
#endif
    worker->frame.job = NULL;
    pool__lock(&self->loops_lock);
    if (--loop->helpers == 0)
        pool__wake_all(&loop->caller);
    pool__unlock(&self->loops_lock);
}

static _Thread_local pool__spinner pool__loop_spinner;

/* Returns once no helper has the loop, or can get it. One that is left to them must have had one.
 */
static void pool__await_helpers(pool_executor *self, pool__loop *loop) {
    if (!loop->is_left && pool__start_spin(&pool__loop_spinner, POOL_FOREVER))
        while (loop->helpers > 0 && pool__spin(&pool__loop_spinner, POOL__EAGER_POLL)) {
        }
    pool__lock(&self->loops_lock);
    if (!loop->is_left)
        pool__stop_wanting(self, loop, loop->wanted);
    while (loop->helpers > 0 || (loop->is_left && loop->joined == 0)) {
        pool__waiter waiter;
        pool__open_waiter(&waiter, NULL);
        pool__add_watch(&waiter, &self->loops_lock, &loop->caller, false);
        pool__wait_as_stuck(self, &waiter, NULL, POOL_FOREVER, POOL_FOREVER);
    }
    pool__stop_wanting(self, loop, loop->wanted);
    pool__unlock(&self->loops_lock);
}

//> into worker fields
struct pool__share *share; /* of a loop that it has joined, and is to help with next */

//> into shared fields
_Alignas(POOL__CACHE_LINE) pool__mutex loops_lock;
pool__list open_loops;
_Alignas(POOL__CACHE_LINE) atomic_size_t helpers_wanted; /* also read without that lock */
