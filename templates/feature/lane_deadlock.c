//> A lane that its own tasks hold up

/* A task is stuck while a thread inside it waits, with no time-out, for room on its lane. If none
 * but stuck tasks could make that room, one of them must be refused. That comes about when a task
 * gets stuck, a task fills the lane, or a post ends behind the first. The first of these is seen by
 * the task itself, and the other two wake it to look again.
 *
 * A relay wakes no one, but it starts a task that could end. Under a loan every turn is taken, and
 * `unfinished` and `held` are too high by the same number, so the test needs no recall. */

static bool pool__is_held_up(const pool_lane *lane) {
    if (lane->pool__stuck_tasks == 0 || lane->pool__places < lane->capacity)
        return false;
    size_t behind = lane->pool__stuck_turns >= pool__width_of(lane) ? lane->pool__held : 0;
    return lane->pool__unfinished == lane->pool__stuck_tasks + behind &&
        !pool__first_done_post(lane);
}

static void pool__wake_if_held_up(pool_executor *self, pool_lane *lane) {
    if (pool__is_held_up(lane))
        pool__wake_all_second(self, &lane->pool__submitters);
}

/* For the lane's tasks that this thread is inside. Returns whether there are any. */
static bool pool__get_stuck(pool_lane *lane) {
    bool is_inside = false;
    for (const pool__frame *frame = pool__innermost; frame; frame = frame->outer) {
        pool_future *task = pool__task_on_lane(frame, lane);
        is_inside |= task != NULL;
        if (task && task->stuck_frames++ == 0) {
            lane->pool__stuck_tasks++;
            lane->pool__stuck_turns += task->has_turn;
        }
    }
    return is_inside;
}

static void pool__get_unstuck(pool_lane *lane) {
    for (const pool__frame *frame = pool__innermost; frame; frame = frame->outer) {
        pool_future *task = pool__task_on_lane(frame, lane);
        if (task && --task->stuck_frames == 0) {
            lane->pool__stuck_tasks--;
            lane->pool__stuck_turns -= task->has_turn;
        }
    }
}

//> into future fields
unsigned stuck_frames; /* several, if they are the pieces of its loop */
