//> Posts that are done, and the descriptor that shows them

/* Makes a system call only when readiness changes, and only once someone has the descriptor. */
static void pool__update_beacon(pool_executor *self) {
    if (self->is_beacon_in_use)
        pool__set_beacon(&self->beacon, self->done_posts.first || self->phase == POOL__TERMINATED);
}

static void pool__deliver(pool_executor *self, pool_future *post) {
    pool__append(&self->done_posts, &post->post_link);
    pool__wake_one(self, &self->takers);
    pool__update_beacon(self);
}

//> into fields
pool__list done_posts, takers;
pool__beacon beacon;
bool is_beacon_in_use;
