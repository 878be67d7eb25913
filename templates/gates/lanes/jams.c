//> A lane that its own tasks hold up

/* A task is stuck while a thread inside it waits, with no time-out, to hand in to its own lane. If
 * none but stuck tasks could make the room, one of them must be refused. That comes about when a
 * task gets stuck, a task joins the lane, or a post ends behind the first. The first of these is
 * seen by the task itself, and the other two wake it to look again. All is under the lane's lock.
 */

/* How far a job has come on its lane. */
enum { POOL__OFF_LANE, POOL__OFF_TURN, POOL__ON_TURN, POOL__EXPECTED };

static unsigned pool__width_of(const pool_lane *lane) {
    return lane->width ? lane->width : 1;
}

static pool_future *pool__first_post(const pool_lane *lane) {
    pool__link *first = lane->pool__posts.first;
    return first ? POOL__OWNER(first, pool_future, part_of.post_link) : NULL;
}

static pool_future *pool__first_done_post(const pool_lane *lane) {
    pool_future *post = pool__first_post(lane);
    return post && pool__is_done(post) ? post : NULL;
}

static size_t pool__behind_stuck_tasks(const pool_lane *lane) {
    return lane->pool__stuck_turns >= pool__width_of(lane) ? lane->pool__held : 0;
}

static bool pool__is_held_up(const pool_lane *lane) {
    return lane->pool__stuck_tasks > 0 && lane->pool__places >= lane->capacity &&
        lane->pool__unfinished == lane->pool__stuck_tasks + pool__behind_stuck_tasks(lane) &&
        !pool__first_done_post(lane);
}

/* Returns whether tasks that wait behind stuck ones, on any lanes, have all the pool's places. */
static bool pool__count_jam(pool_executor *self, pool_lane *lane) {
    size_t jammed = pool__behind_stuck_tasks(lane);
    if (jammed != lane->pool__jammed)
        self->jammed += jammed - lane->pool__jammed;
    lane->pool__jammed = jammed;
    return jammed > 0 && !pool__has_no_queue(self) && self->jammed >= self->capacity;
}

static void pool__look_for_jam(pool_executor *self, pool_lane *lane) {
    if (lane->pool__stuck_tasks == 0)
        return;
    if (pool__is_held_up(lane))
        pool__wake_all(&lane->pool__submitters);
#if POOL__HAS_CAPACITY
    if (pool__count_jam(self, lane))
        pool__wake_all(&lane->pool__blocked);
#endif
}

/* Needs no lock. NULL unless the frame is for a task of the lane, or for the end of one. */
static pool__job *pool__job_on_lane(const pool__frame *frame, const pool_lane *lane) {
    pool__job *job = pool__job_in(frame);
    return job && job->standing != POOL__OFF_LANE && job->task->lane == lane ? job : NULL;
}

/* For the lane's tasks that this thread is inside. */
static void pool__set_stuck(pool_executor *self, pool_lane *lane, bool is_stuck) {
    unsigned step = is_stuck ? 1 : UINT_MAX;
    for (const pool__frame *frame = pool__innermost; frame; frame = frame->outer) {
        pool__job *job = pool__job_on_lane(frame, lane);
        if (job && (job->stuck_frames += step) == (unsigned)is_stuck) {
            lane->pool__stuck_tasks += step;
            lane->pool__stuck_turns += job->standing == POOL__ON_TURN ? step : 0;
        }
    }
#if POOL__HAS_CAPACITY
    pool__count_jam(self, lane);
#endif
}

/* Needs no lock. */
static bool pool__is_inside_lane(const pool_lane *lane) {
    for (const pool__frame *frame = pool__innermost; frame; frame = frame->outer)
        if (pool__job_on_lane(frame, lane))
            return true;
    return false;
}

//> into job fields
unsigned char standing;
unsigned stuck_frames; /* several, if they are the pieces of its loop */

//> into future flags
unsigned char standing; /* its job's, while that waits */

//> into shared fields
_Alignas(POOL__CACHE_LINE) atomic_size_t jammed;
