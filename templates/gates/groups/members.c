//> The members of a group

/* A group's `holds` count its members, and the calls that are at work on them. Each gives up its
 * hold as its last touch of the group, so once there is none the pool touches it only through
 * `next`, and lets go of that before `next` starts. Waiters are told the outcome as they are woken,
 * and do not look again. That is why either may free the group. */

enum { POOL__IS_CANCELLED = 1, POOL__IS_INTERRUPTED = 2 };

/* The header declares it plain, for the sake of C99 and C++. */
static atomic_uint *pool__stops(const pool_group *group) {
    return pool__without_const(&group->pool__stops);
}

static pool__stripe *pool__group_stripe(const pool_executor *self, const pool_group *group) {
    return pool__stripe_of(self, self->group_stripes, group);
}

static pool__mutex *pool__lock_group(const pool_executor *self, const pool_group *group) {
    pool__mutex *lock = &pool__group_stripe(self, group)->lock;
    pool__lock(lock);
    return lock;
}

/* Takes NULL, and gives it for a job that is no member. */
static pool_group *pool__group_of(const pool__job *job) {
    return job && job->task && !job->is_stranger ? job->task->group : NULL;
}

/* The next five need no lock inside a member: the deadline was set before any could start. */

static int64_t pool__limit_of(const pool_group *group) {
    return group->pool__deadline ? group->pool__deadline : POOL_FOREVER;
}

static bool pool__is_out_of_time(const pool_executor *self, const pool_group *group) {
    return group->time_limit < 0 ||
        (group->pool__deadline && pool__time(self) >= group->pool__deadline);
}

/* Whether it takes and starts no more members. */
static bool pool__is_called_off(const pool_executor *self, const pool_group *group) {
    return *pool__stops(group) || pool__is_out_of_time(self, group);
}

/* For a member, this look is what counts as its start. */
static bool pool__must_not_start(const pool_executor *self, const pool__job *job) {
    const pool_group *group = pool__group_of(job);
    return group && !job->is_continuation && pool__is_called_off(self, group);
}

static bool pool__is_stopped_by_group(const pool_executor *self, const pool__job *job) {
    const pool_group *group = pool__group_of(job);
    unsigned stop = job->is_continuation ? POOL__IS_CANCELLED : POOL__IS_INTERRUPTED;
    return group && ((*pool__stops(group) & stop) || pool__is_out_of_time(self, group));
}

/* From here to pool__leave_group, all is called with the group's lock. */

/* Before a job that is to join can start. Returns whether that has started the time limit. */
static bool pool__start_time_limit(pool_executor *self, pool_group *group) {
    if (group->time_limit <= 0 || group->pool__deadline)
        return false;
    group->pool__deadline = pool__later(pool__time(self), group->time_limit);
    pool__wake_all(&group->pool__watchers); /* they have no alarm yet */
    return true;
}

static void pool__hold_group(pool_executor *self, pool_group *group) {
    group->pool__holds++;
#if POOL__HAS_CHECKS
    pool__set_owner(&group->pool__owner, self);
#else
    (void)self;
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

static void pool__answer_waiters(pool_group *group) {
    if (group->pool__holds > 0 || group->pool__has_next)
        return;
    while (group->pool__waiters.first)
        pool__wake(pool__watch_at(group->pool__waiters.first), group->pool__outcome);
#if POOL__HAS_CHECKS
    pool__set_owner(&group->pool__owner, NULL);
#endif
}

/* Takes the lock, and gives up so many holds. That may make `next` ready. */
static void pool__leave_group(pool_executor *self, pool_group *group, size_t holds) {
    pool__mutex *lock = pool__lock_group(self, group);
    group->pool__holds -= holds;
    if (group->pool__holds == 0 && pool__stop_timing(self, group, false))
        pool__owe_call(self);
#if POOL__HAS_TRAILS
    if (group->pool__holds == 0)
        group->pool__trail = 0; /* it may serve another pool next */
#endif
    if (group->pool__holds == 0 && group->pool__next.is_following) {
        group->pool__next.is_following = false;
        pool__count_waiting(pool__group_stripe(self, group), -1);
        pool__make_ready(self, &group->pool__next);
        pool__owe_call(self);
    }
    pool__answer_waiters(group);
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
    pool__answer_waiters(group);
    pool__unlock(lock);
}

/* A worker gives up the holds of its members in arrears, so that a run of them costs one visit to
 * the lock. It owes only while it runs another member, so no one is kept waiting by that. Takes
 * NULL, for a worker that is about to do anything else. */
static inline void pool__pay_all_but(pool_executor *self, pool__worker *worker, pool_group *group) {
    if (worker->holds_owed > 0 && worker->creditor != group) {
        pool__leave_group(self, worker->creditor, worker->holds_owed);
        worker->holds_owed = 0;
    }
    worker->creditor = group;
}

/* Takes NULL. Before a drop function that is none of the group's, in the middle of a member's end.
 */
static void pool__pay_now(pool_executor *self, pool__worker *worker) {
    if (worker && worker->holds_owed > 0) {
        pool__leave_group(self, worker->creditor, worker->holds_owed);
        worker->holds_owed = 0;
    }
}

/* Has the waiter woken when the group is cancelled, and brings its alarm forward to the time limit.
 * Returns false if the group has one of these stops already. */
static bool pool__watch_group(
    pool_executor *self, pool_group *group, pool__waiter *waiter, unsigned stops, int64_t *alarm) {
    pool__mutex *lock = pool__lock_group(self, group);
    bool is_stopped = (*pool__stops(group) & stops) || pool__is_out_of_time(self, group);
    pool__add_watch(waiter, lock, &group->pool__watchers, false);
    *alarm = pool__sooner(*alarm, pool__limit_of(group));
    pool__unlock(lock);
    return !is_stopped;
}

//> into job fields
bool is_stranger; /* its task names a group that it has not joined */
bool is_continuation;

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
