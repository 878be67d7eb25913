//> Finding the job that a wait for a group needs

/* The next two are called with the group's lock. */

/* A member that is no help goes to the back, out of the way. */
static bool pool__find_member(pool_executor *self, pool__awaited *awaited, pool_group *group) {
#if POOL__HAS_LANES
    if (awaited->badge)
        *pool__badges(group) |= awaited->badge;
#endif
    for (pool__link *last = group->pool__members.last, *link = NULL; link != last;) {
        link = pool__rotate(&group->pool__members);
        if (pool__find_for_future(self, awaited, POOL__OWNER(link, pool_future, member_link)))
            return true;
    }
    if (awaited->is_stalled && group->pool__has_next &&
        pool__withdraw_queued(self, &group->pool__next))
        return pool__keep_found(awaited, &group->pool__next);
    return pool__may_take(awaited) &&
        pool__take_unlisted_member(self, group, &awaited->job, &awaited->buffer);
}

/* A group that one of its members follows, and that this search has yet to enter, or NULL. */
static pool_group *pool__next_followed(const pool_executor *self, pool_group *group) {
    pool__link *link = group->pool__followers.first;
    pool_group *followed = link ? POOL__OWNER(link, pool_group, pool__next.member_link) : NULL;
    if (!followed || followed->pool__search == self->group_searches)
        return NULL;
    pool__rotate(&group->pool__followers);
    followed->pool__search = self->group_searches;
    return followed;
}

/* Goes through the family of `top`, and down into those that their members follow. The way back is
 * safe, since a `next` that has yet to start keeps its own group in use. Only a thread with the
 * pool's lock takes a second group's, so an eager wait stays in the family. */
static bool pool__find_for_group(pool_executor *self, pool__awaited *awaited, pool_group *top) {
    const pool__watch *watch = awaited->watch.waiter->watches;
    pool__mutex *lock = watch->lock;
    pool__lock(lock);
    pool_group *each = watch->list ? top : NULL; /* once answered, it may be gone */
    bool is_found = each && pool__find_member(self, awaited, each);
    if (!awaited->is_eager)
        self->group_searches++;
    for (size_t depth = 0; each && !is_found;) {
        pool_group *next = awaited->is_eager ? NULL : pool__next_followed(self, each);
        if (next) {
            next->pool__outer_top = top;
            top = next;
            depth++;
        } else if (!(next = pool__next_within(top, each)) && depth-- == 0) {
            break;
        }
        each = next ? next : top->pool__next.task.group;
        top = next ? top : top->pool__outer_top;
        if (&pool__group_stripe(self, each)->lock != lock) {
            pool__mutex *last = lock;
            lock = pool__lock_group(self, each);
            pool__unlock(last);
        }
        is_found = next && pool__find_member(self, awaited, each);
    }
    pool__unlock(lock);
    return is_found;
}

//> into locked fields
uint64_t group_searches;
