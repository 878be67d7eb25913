//> Posts that are done, and the descriptor that shows them

/* Called with the posts' lock. Makes a system call only when readiness changes, and only once
 * someone has the descriptor. */
static void pool__update_beacon(pool_executor *self) {
    if (self->is_beacon_in_use)
        pool__set_beacon(&self->beacon, self->done_posts.first || self->phase == POOL__TERMINATED);
}

/* As pool__mark_done. */
static pool__waiter *pool__deliver(pool_executor *self, pool_future *post, pool_state outcome) {
    pool__lock(&self->posts_lock);
    self->expected_posts--;
    pool__append(&self->done_posts, &post->part_of.post_link);
    pool__wake_taker(&self->takers);
    pool__update_beacon(self);
    pool__waiter *waiters = pool__mark_done(post, outcome);
    pool__unlock(&self->posts_lock);
    return waiters;
}

/* Called with the posts' lock. A taker that holds up all the others may have counted on it. */
static void pool__stop_expecting_post(pool_executor *self) {
    self->expected_posts--;
    if (self->held_posts > 0)
        pool__wake_taker(&self->takers);
}

static void pool__refuse_post(pool_executor *self) {
    pool__lock(&self->posts_lock);
    pool__stop_expecting_post(self);
    pool__unlock(&self->posts_lock);
}

static void pool__terminate_posts(pool_executor *self) {
    pool__lock(&self->posts_lock);
    pool__wake_all(&self->takers);
    pool__update_beacon(self);
    pool__unlock(&self->posts_lock);
}

//> into shared fields
_Alignas(POOL__CACHE_LINE) pool__mutex posts_lock;
pool__list done_posts, takers;
atomic_size_t expected_posts; /* that can end, as far as is known; raised without the lock */
pool__beacon beacon;
bool is_beacon_in_use;
