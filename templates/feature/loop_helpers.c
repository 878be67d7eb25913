//> Workers that help with loops

/* A worker with nothing to do joins an open loop under the lock. Afterwards it spins for a moment,
 * and the next loop can then reach it through its `offer` alone: NULL while it spins, a share once
 * one is offered, and the worker's own address while it is at work. Only a caller that holds the
 * lock makes an offer or takes one back, and the worker accepts with an exchange, so exactly one of
 * them gets each. `helpers` counts every offer that stands or was accepted, and a helper's last
 * touch of a loop is to take itself off that count, or to wake the caller who waits for it. */

static pool__share *pool__at_work(pool__worker *worker) {
    return (pool__share *)(void *)worker;
}

static void pool__note_open_loops(pool_executor *self) {
    bool has_open_loop = self->open_loops.first;
    if (self->has_open_loop != has_open_loop)
        self->has_open_loop = has_open_loop;
}

static void pool__close_loop(pool_executor *self, pool__loop *loop) {
    loop->wanted = 0;
    pool__unlink(&self->open_loops, &loop->link);
    pool__note_open_loops(self);
}

static pool__share *pool__next_share(pool__loop *loop) {
    return &loop->shares[(loop->joined + 1) % loop->share_count];
}

static void pool__count_helper(pool_executor *self, pool__loop *loop) {
    POOL__ASSERT_HELD(&self->lock);
#if POOL__HAS_LEFT_LOOPS
    if (loop->is_left && loop->joined == 0)
        self->unattended_loops--;
#endif
    loop->joined++;
    loop->wanted--;
#if POOL__HAS_THREADS_FIRST
    self->demand++;
#else
    (void)self;
#endif
}

/* Called without the lock. */
static void pool__help(pool_executor *self, pool__worker *worker, pool__share *share) {
    pool__loop *loop = share->loop;
    worker->frame.future = loop->stop_source;
#if POOL__HAS_STEALING
    worker->deque.root = loop->stop_source;
#endif
    pool__run_pieces(share);
    worker->frame.future = NULL;
#if POOL__HAS_LEFT_LOOPS
    worker->has_helped = true;
    if (loop->is_left) {
        pool__lock(self);
        loop->is_spent = true;
        pool__wake_all(self, &self->awaiting_start);
        pool__unlock(self);
    }
#endif
#if POOL__HAS_THREADS_FIRST
    self->demand--;
#endif
    /* First, so that the caller's next loop finds it. Pairs with the exchange that offers one. */
    atomic_store_explicit(&worker->offer, NULL, memory_order_release);
    if (atomic_fetch_sub(&loop->helpers, 1) == POOL__AWAITED + 1) {
        pool__lock(self);
        pool__wake_one(self, &loop->caller);
        pool__unlock(self);
    }
}

/* Called without the lock. Returns NULL once it has something else to do, or has spun in vain. */
static pool__share *pool__await_offer(pool_executor *self, pool__worker *worker) {
    if (!worker->offer && pool__start_spin(&worker->offer_spinner, POOL_FOREVER))
        while (!worker->offer && !self->has_open_loop && !pool__has_work(self) &&
            pool__spin(&worker->offer_spinner, POOL__EAGER_POLL)) {
        }
    return atomic_exchange(&worker->offer, pool__at_work(worker));
}

static pool__share *pool__join_loop(pool_executor *self) {
    while (self->open_loops.first) {
        pool__loop *loop = POOL__OWNER(self->open_loops.first, pool__loop, link);
        pool__share *share = pool__has_pieces(loop) ? pool__next_share(loop) : NULL;
        if (share) {
            loop->helpers++;
            pool__count_helper(self, loop);
        }
        if (!share || loop->wanted == 0)
            pool__close_loop(self, loop);
        if (share)
            return share;
    }
    return NULL;
}

#if POOL__HAS_SHARED_QUEUE
/* For a worker that has found work. If it was the searcher, other loops may have counted on it. */
static void pool__pass_on_loops(pool_executor *self) {
    if (self->open_loops.first)
        pool__wake_one(self, &self->idle);
}
#endif

/* Returns false, and keeps the lock, if no loop wants help. Else lets go of it. */
static bool pool__help_with_loops(pool_executor *self, pool__worker *worker) {
    pool__share *share = pool__join_loop(self);
    if (!share)
        return false;
#if POOL__HAS_SHARED_QUEUE
    pool__pass_on_loops(self);
#endif
#if POOL__HAS_LEFT_LOOPS
    if (pool__has_work(self) && !self->stopping) /* it may have come for a task */
        pool__call_worker(self);
#endif
    worker->offer = pool__at_work(worker);
    pool__append(&self->helpers, &worker->helper_link);
    pool__unlock(self);
    for (; share; share = pool__await_offer(self, worker))
        pool__help(self, worker, share);
    pool__lock(self);
    pool__unlink(&self->helpers, &worker->helper_link);
    return true;
}

static pool__worker *pool__helper_at(pool__link *link) {
    return POOL__OWNER(link, pool__worker, helper_link);
}

/* To workers that spin after another loop, unless a task waits for them. */
static void pool__make_offers(pool_executor *self, pool__loop *loop) {
    pool__link *link = self->helpers.first && !pool__has_work(self) ? self->helpers.first : NULL;
    for (; link && loop->wanted > 0; link = link->next) {
        pool__share *none = NULL;
        loop->helpers++;
        if (atomic_compare_exchange_strong(
                &pool__helper_at(link)->offer, &none, pool__next_share(loop)))
            pool__count_helper(self, loop);
        else
            loop->helpers--;
    }
}

/* So that the caller does not wait for a worker that has yet to get a CPU. */
static void pool__take_back_offers(pool_executor *self, pool__loop *loop) {
    for (pool__link *link = self->helpers.first; link; link = link->next) {
        pool__share *offer = pool__helper_at(link)->offer;
        if ((uintptr_t)offer - (uintptr_t)loop->shares < sizeof loop->shares &&
            atomic_compare_exchange_strong(&pool__helper_at(link)->offer, &offer, NULL)) {
            loop->helpers--;
#if POOL__HAS_THREADS_FIRST
            self->demand--;
#endif
        }
    }
}

//> into worker fields
pool__spinner offer_spinner;
_Alignas(POOL__CACHE_LINE) _Atomic(struct pool__share *) offer;
_Alignas(POOL__CACHE_LINE) pool__link helper_link; /* guarded by the pool's lock */

//> into settled fields
atomic_bool has_open_loop;

//> into fields
pool__list open_loops, helpers;
