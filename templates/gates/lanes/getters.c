//> Tasks that wait for later tasks of their own lane

/* On the stack of a thread that waits, with no time-out, inside a task that has its turn. */
typedef struct pool__getter {
    pool__link link;
    const pool__job *job; /* NULL unless it is listed */
    const pool_future *awaited;
} pool__getter;

static bool pool__is_own_turn(const pool__job *job) {
    for (const pool__frame *frame = pool__innermost; frame; frame = frame->outer)
        if (frame->job == job || frame->ending == job)
            return true;
    return false;
}

/* How many the tasks have that this thread is inside, and the outermost of those. */
static unsigned pool__own_turns(const pool_lane *lane, const pool__job **own) {
    unsigned turns = 0;
    for (const pool__frame *frame = pool__innermost; frame; frame = frame->outer) {
        const pool__job *job = pool__job_on_lane(frame, lane);
        if (job && job != *own && job->standing == POOL__ON_TURN) {
            *own = job;
            turns++;
        }
    }
    return turns;
}

/* Whether the future can get no turn, since those that have them all wait for tasks that have none.
 * If it may yet, a getter is listed, unless that is NULL, and pool__unlist_getter must follow. */
static bool pool__is_out_of_turns(
    pool_executor *self, const pool_future *future, pool__getter *getter) {
    pool_lane *lane = future->task.lane;
    const pool__job *own = NULL;
    unsigned turns = pool__own_turns(lane, &own);
    if (!own)
        return false;
    pool__stripe *stripe = pool__lock_lane(self, lane);
    for (const pool__link *link = lane->pool__getters.first; link; link = link->next) {
        const pool__getter *other = (const pool__getter *)link; /* its first member */
        getter = other->job == own ? NULL : getter; /* another piece of this task's loop */
        turns += !pool__is_own_turn(other->job) && other->awaited->is_held;
    }
    bool is_out = future->is_held && turns >= pool__width_of(lane);
    if (getter && !is_out) {
        *getter = (pool__getter){.job = own, .awaited = future};
        pool__append(&lane->pool__getters, &getter->link);
    }
    pool__unlock(&stripe->lock);
    return is_out;
}

static void pool__unlist_getter(pool_executor *self, pool__getter *getter) {
    if (!getter->job)
        return;
    pool__stripe *stripe = pool__lock_lane(self, getter->job->task->lane);
    pool__unlink(&getter->job->task->lane->pool__getters, &getter->link);
    pool__unlock(&stripe->lock);
    getter->job = NULL;
}

/* Gives the first post if it is unfinished, which the caller must not read. Takes it out if the
 * caller holds up its lane, or `insists`, and returns whether it did. */
static bool pool__withdraw_first_post(
    pool_executor *self, pool_lane *lane, bool insists, pool_future **post) {
    const pool__job *own = NULL;
    unsigned turns = pool__own_turns(lane, &own);
    pool__stripe *stripe = pool__lock_lane(self, lane);
    pool__link *first = pool__first_done_post(lane) ? NULL : lane->pool__posts.first;
    *post = first ? POOL__OWNER(first, pool_future, part_of.post_link) : NULL;
    bool is_out = *post && (*post)->is_held && turns >= pool__width_of(lane);
    bool is_withdrawn = *post && (is_out || insists) && pool__take_off_lane(self, stripe, *post);
    pool__unlock(&stripe->lock);
    return is_withdrawn;
}
