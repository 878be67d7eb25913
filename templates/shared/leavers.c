//> Members that leave their group late

/* A worker that goes from one member of a group to the next need not take the pool's lock in
 * between: the group cannot empty before the later one has ended. So members with no future, lane
 * or time limit, and that succeeded, leave a few hundred at a time. No one can tell, since they are
 * counted at once, and leave before the worker runs anything else or looks for work. */
enum { POOL__MOST_LEAVERS = 512 };

/* Called without the lock. Returns false if the job must end now. */
static bool pool__leave_later(pool_executor *self, pool__worker *worker, pool__ending ending) {
    pool_future *member = worker->job.future;
    if (!member || member->observer != POOL__FOR_NO_ONE || !member->group ||
        member->group->time_limit != 0 || ending != POOL__SUCCEEDED ||
        worker->leaver_count == POOL__MOST_LEAVERS)
        return false;
#if POOL__HAS_LANES
    if (member->lane)
        return false;
#endif
#if POOL__HAS_THREADS_FIRST
    self->demand--;
#else
    (void)self;
#endif
    pool__tally(&worker->completed);
    pool__append(&worker->leavers, &member->held_link);
    worker->leaver_count++;
    return true;
}

static void pool__let_members_leave(pool_executor *self, pool__worker *worker) {
    for (pool__link *link = worker->leavers.first, *next; link; link = next) {
        next = link->next;
        pool__end_future(self, POOL__OWNER(link, pool_future, held_link), POOL_SUCCEEDED);
    }
    worker->leavers.first = NULL;
    worker->leaver_count = 0;
}

/* Called without the lock, before the worker runs its job. */
static void pool__leave_before_a_stranger(pool_executor *self, pool__worker *worker) {
    const pool_future *next = worker->job.future;
    const pool_future *leaver = pool__first_held(&worker->leavers);
    if (!leaver || (next && next->group == leaver->group))
        return;
    pool__lock(self);
    pool__let_members_leave(self, worker);
    pool__serve_ready(self);
    pool__unlock(self);
}

//> into worker fields
pool__list leavers; /* by `held_link`, which they have no other use for */
unsigned leaver_count;
