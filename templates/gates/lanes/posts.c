//> Posts for pool_take that lanes hold up

/* Any post would do for a taker, so it gives up only if all that it expects are behind its turns.
 */

/* Called with the lane's lock. */
static bool pool__find_post_on(
    pool_executor *self, pool__awaited *awaited, pool__stripe *stripe, const pool_lane *lane) {
    pool_future *post =
        pool__find_quarry(&lane->pool__waiting, (pool__quarry){.is_any_post = true});
    return pool__find_on_lane(self, awaited, stripe, post, NULL);
}

static bool pool__find_held_post(pool_executor *self, pool__awaited *awaited) {
    bool is_found = false;
    for (unsigned i = 0; !is_found && i < self->stripe_count; i++) {
        pool__stripe *stripe = &self->lane_stripes[i];
        pool__lock(&stripe->lock);
        for (pool__link *link = stripe->lanes.first, *next; link && !is_found; link = next) {
            next = link->next;
            const pool_lane *lane = POOL__OWNER(link, pool_lane, pool__in_stripe);
            is_found = pool__find_post_on(self, awaited, stripe, lane);
        }
        pool__unlock(&stripe->lock);
    }
    return is_found;
}

/* Counts those behind this thread's turns. With `out_of_turns` it blocks these turns, counts only
 * the lanes that then have none left, and gives one of those. */
static size_t pool__count_posts_behind(pool_executor *self, const pool_lane **out_of_turns) {
    size_t posts = 0;
    for (const pool__frame *frame = pool__innermost; frame; frame = frame->outer) {
        if (frame->executor != self || !frame->getter.job)
            continue;
        const pool_lane *lane = frame->getter.job->task->lane;
        pool__stripe *stripe = pool__lock_lane(self, lane);
        pool__link *first = lane->pool__getters.first; /* of this thread's, so it counts once */
        while (first && pool__watch_at(first)->waiter != frame->getter.watch.waiter)
            first = first->next;
        bool counts = first == &frame->getter.watch.link &&
            lane->pool__held_posts + lane->pool__blocked_posts > 0;
        if (counts && out_of_turns && (counts = pool__is_out_of_turns(lane, self)))
            *out_of_turns = lane;
        posts += counts ? lane->pool__held_posts : 0;
        pool__unlock(&stripe->lock);
    }
    return posts;
}

static bool pool__find_post_behind(pool_executor *self, pool__awaited *awaited) {
    size_t posts = pool__count_posts_behind(self, NULL);
    pool__lock(&self->posts_lock);
    bool has_all = posts == self->expected_posts && !awaited->watch.waiter->has_fired;
    pool__unlock(&self->posts_lock);
    const pool_lane *lane = NULL;
    if (!has_all || pool__count_posts_behind(self, &lane) != posts || !lane)
        return false;
    pool__stripe *stripe = pool__lock_lane(self, lane);
    bool is_found = pool__find_post_on(self, awaited, stripe, lane);
    pool__unlock(&stripe->lock);
    /* If they wait for room, there is none to drop. */
    awaited->has_given_up = !is_found && !awaited->watch.waiter->has_fired;
    return true;
}

/* With no lock. No taker expects a post that waits for room, which it may be keeping from it. */
static void pool__set_awaiting_room(pool_executor *self, const pool__job *job, bool waits) {
    if (!job->future || job->future->observer != POOL__FOR_TAKE)
        return;
    if (job->task->lane) {
        pool__stripe *stripe = pool__lock_lane(self, job->task->lane);
        job->task->lane->pool__blocked_posts += waits ? 1 : UINT_MAX;
        self->held_posts += waits ? 1 : SIZE_MAX;
        pool__unlock(&stripe->lock);
    }
    if (waits)
        pool__refuse_post(self);
    else
        self->expected_posts++;
}

/* Called with the posts' lock. The posts that this thread is inside cannot end while it takes. */
static void pool__set_taking(pool_executor *self, int64_t deadline, bool takes) {
    const pool__frame *frame = deadline == POOL_FOREVER ? pool__innermost : NULL;
    for (; frame; frame = frame->outer) {
        pool__job *job = frame->executor == self ? pool__job_in(frame) : NULL;
        bool is_post = job && job->future && job->future->observer == POOL__FOR_TAKE;
        if (is_post && takes && job->taking_frames++ == 0)
            pool__stop_expecting_post(self);
        else if (is_post && !takes && --job->taking_frames == 0)
            self->expected_posts++;
    }
}

//> into job fields
unsigned taking_frames; /* guarded by the posts' lock */
