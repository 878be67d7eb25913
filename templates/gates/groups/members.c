//> The members of a group

/* A group's `holds` count its members, and the calls that are at work on them. Each gives up its
 * hold as its last touch of the group, so once there is none the pool touches it only through
 * `next`, and lets go of that before `next` starts. Waiters are told the outcome as they are woken,
 * and do not look again. That is why either may free the group. */

/* The last says that a time limit came before any other stop. */
enum { POOL__IS_CANCELLED = 1, POOL__IS_INTERRUPTED = 2, POOL__IS_TIMED_OUT = 4 };

/* The header declares it plain, as it does the next, for the sake of C99 and C++. */
static atomic_uint *pool__stops(const pool_group *group) {
    return pool__without_const(&group->pool__stops);
}

static atomic_uint *pool__badges(pool_group *group) {
    return (void *)&group->pool__badges;
}

/* Takes NULL. Each read is an update, so a search that it misses sees what this thread has done. */
static unsigned pool__badges_on(pool_group *group) {
    unsigned badges = 0;
    for (; group; group = group->parent)
        badges |= atomic_fetch_add(pool__badges(group), 0);
    return badges;
}

static pool__stripe *pool__group_stripe(const pool_executor *self, pool_group *group) {
    return pool__stripe_of(self, self->group_stripes, pool__root_of(group));
}

static pool__mutex *pool__lock_group(const pool_executor *self, pool_group *group) {
    pool__mutex *lock = &pool__group_stripe(self, group)->lock;
    pool__lock(lock);
    return lock;
}

/* Takes NULL, and gives it for a job that is no member. */
static pool_group *pool__group_of(const pool__job *job) {
    return job && job->task && !job->is_stranger ? job->task->group : NULL;
}

/* For a job that has just left the list where it waited. */
static bool pool__is_member_or_next(const pool__job *job) {
    return job->task->group || (job->future && job->future->observer == POOL__FOR_CONTINUATION);
}

/* The next seven need no lock inside a member: the deadlines were set before any could start. */

static int64_t pool__limit_of(const pool_group *group) {
    int64_t limit = POOL_FOREVER;
    for (; group; group = group->parent)
        limit = group->pool__deadline ? pool__sooner(limit, group->pool__deadline) : limit;
    return limit;
}

/* By its own limit. */
static bool pool__is_out_of_time(const pool_executor *self, const pool_group *group) {
    return group->time_limit < 0 ||
        (group->pool__deadline && pool__time(self) >= group->pool__deadline);
}

static bool pool__has_own_stop(const pool_executor *self, const pool_group *group, unsigned stops) {
    return (*pool__stops(group) & stops) || pool__is_out_of_time(self, group);
}

/* Its own come last, since an ancestor's cancel reaches those too. */
static bool pool__has_stop(const pool_executor *self, const pool_group *group, unsigned stops) {
    for (const pool_group *ancestor = group->parent; ancestor; ancestor = ancestor->parent)
        if (pool__has_own_stop(self, ancestor, stops))
            return true;
    return pool__has_own_stop(self, group, stops);
}

/* Whether it takes and starts no more members. */
static bool pool__is_called_off(const pool_executor *self, const pool_group *group) {
    return pool__has_stop(self, group, POOL__IS_CANCELLED);
}

/* For a member, this look is what counts as its start. */
static bool pool__must_not_start(const pool_executor *self, const pool__job *job) {
    const pool_group *group = pool__group_of(job);
    return group && !job->is_continuation && pool__is_called_off(self, group);
}

static bool pool__is_stopped_by_group(const pool_executor *self, const pool__job *job) {
    unsigned stop = job->is_continuation ? POOL__IS_CANCELLED : POOL__IS_INTERRUPTED;
    return pool__group_of(job) && pool__has_stop(self, job->task->group, stop);
}

/* From here to pool__leave_group, all is called with the group's lock. */

/* Before a job that is to join can start. The next must follow. */
static void pool__start_time_limits(pool_executor *self, pool_group *group) {
    for (; group; group = group->parent) {
        if (group->time_limit > 0 && !group->pool__deadline) {
            group->pool__deadline = pool__later(pool__time(self), group->time_limit);
            pool__wake_all(&pool__root_of(group)->pool__watchers); /* they have no alarm yet */
        }
    }
}

static void pool__settle_time_limits(pool_group *group, bool has_joined) {
    for (; group; group = group->parent) {
        group->pool__has_begun |= has_joined;
        if (!group->pool__has_begun && group->pool__deadline)
            group->pool__deadline = 0;
    }
}

/* For a member that waits. Returns whether that has moved the alarm. */
static bool pool__time_ancestry(pool_executor *self, pool_group *group) {
    bool is_moved = false;
    for (; group; group = group->parent)
        is_moved |= pool__start_timing(self, group);
    return is_moved;
}

static void pool__hold_group(pool_executor *self, pool_group *group) {
    if (group->pool__holds++ == 0)
        pool__attach(group);
#if POOL__HAS_CHECKS
    pool__set_owner(&group->pool__owner, self);
#endif
}

static void pool__list_member(pool_group *group, pool_future *member) {
    pool__append(&group->pool__members, &member->member_link);
    member->is_listed = true;
}

static void pool__unlist_member(pool_group *group, pool_future *member) {
    if (member->is_listed)
        pool__unlink(&group->pool__members, &member->member_link);
    member->is_listed = false;
}

/* If it is no longer in use. Returns the parent that it has yet to leave then, or NULL. */
static pool_group *pool__answer_waiters(pool_group *group) {
    if (group->pool__holds > 0 || group->pool__has_next)
        return NULL;
    while (group->pool__waiters.first)
        pool__wake(pool__watch_at(group->pool__waiters.first), group->pool__outcome);
    group->pool__search = 0; /* it may serve another pool next */
#if POOL__HAS_LANES
    atomic_store_explicit(pool__badges(group), 0, memory_order_relaxed);
#endif
#if POOL__HAS_CHECKS
    pool__set_owner(&group->pool__owner, NULL);
#endif
    return pool__detach(group);
}

/* That may make `next` ready. Returns what pool__answer_waiters does. */
static pool_group *pool__give_up_holds(pool_executor *self, pool_group *group, size_t holds) {
    group->pool__holds -= holds;
    if (group->pool__holds > 0)
        return NULL;
    if (pool__stop_timing(self, group, false))
        pool__owe_call(self);
#if POOL__HAS_TRAILS
    group->pool__trail = 0; /* it may serve another pool next */
#endif
    if (group->pool__next.is_following) {
        group->pool__next.is_following = false;
        pool__count_waiting(pool__group_stripe(self, group), -1);
        pool__make_ready(self, &group->pool__next);
        pool__owe_call(self);
    }
    return pool__answer_waiters(group);
}

/* Takes the lock, and gives up so many holds. */
static void pool__leave_group(pool_executor *self, pool_group *group, size_t holds) {
    pool__mutex *lock = pool__lock_group(self, group);
    for (; group; holds = 1)
        group = pool__give_up_holds(self, group, holds);
    pool__unlock(lock);
}

/* For a member that is not in a list any more, but is yet to be done. */
static void pool__stop_listing(pool_executor *self, pool_future *member) {
    pool__mutex *lock = pool__lock_group(self, member->task.group);
    pool__unlist_member(member->task.group, member);
    pool__unlock(lock);
}

/* Moves a `next` that was ready out of its group, which may be freed from then on. */
static void pool__take_next(pool_executor *self, pool__job *job, pool_task *buffer) {
    pool_group *group = POOL__OWNER(job->future, pool_group, pool__next);
    if (job->task->group) {
        pool__mutex *lock = pool__lock_group(self, job->task->group);
        pool__unlink(&job->task->group->pool__followers, &job->future->member_link);
        pool__unlock(lock);
    }
    pool__copy_task(buffer, job->task);
    job->task = buffer;
    job->future = NULL;
    job->is_continuation = true;
    pool__mutex *lock = pool__lock_group(self, group);
    group->pool__has_next = false;
    job->guardian = group->parent;
    if (job->guardian)
        job->guardian->pool__holds++;
    pool_group *left = pool__answer_waiters(group);
    if (left)
        left->pool__holds--;
    pool__unlock(lock);
}

/* A worker gives up the holds of its members in arrears, so that a run of them costs one visit to
 * the lock. It owes only while it runs another member, so no one is kept waiting by that. */
static inline void pool__pay_now(pool_executor *self, pool__worker *worker) {
    if (worker && worker->holds_owed > 0) {
        pool__leave_group(self, worker->creditor, worker->holds_owed);
        worker->holds_owed = 0;
    }
}

/* Takes NULL, for a worker that is about to do anything but run a member. */
static inline void pool__pay_all_but(pool_executor *self, pool__worker *worker, pool_group *group) {
    if (worker->creditor != group)
        pool__pay_now(self, worker);
    worker->creditor = group;
}

/* Has the waiter woken when the group is cancelled, and brings its alarm forward to the time limit.
 * Returns false if the group has one of these stops already. */
static bool pool__watch_group(
    pool_executor *self, pool_group *group, pool__waiter *waiter, unsigned stops, int64_t *alarm) {
    pool__mutex *lock = pool__lock_group(self, group);
    bool is_stopped = pool__has_stop(self, group, stops);
    pool__add_watch(waiter, lock, &pool__root_of(group)->pool__watchers, false);
    *alarm = pool__sooner(*alarm, pool__limit_of(group));
    pool__unlock(lock);
    return !is_stopped;
}

//> into job fields
bool is_stranger; /* its task names a group that it has not joined */
bool is_continuation;
pool_group *guardian; /* the parent of the group whose `next` it is, on which it has a hold */
int error; /* the errno that it has failed with */

//> into future fields
pool__link member_link;

//> into future flags
bool is_listed; /* among its group's members; guarded by the group's lock, as is the next */
bool is_following; /* it is a `next`, and its group has yet to be empty */

//> into worker fields
pool_group *creditor;
size_t holds_owed;

//> into settled fields
struct pool__stripe *group_stripes;
