//> Records: futures that the pool makes for itself

/* A task that came without a future gets a record if the pool must be able to find it again. The
 * record starts on its submitter's stack, and is copied to wherever the job goes next. */

static bool pool__needs_record(const pool_task *task) {
#if POOL__HAS_TIMERS
    (void)task;
    return true;
#else
    return pool__has_ties(task);
#endif
}

/* Takes NULL. */
static bool pool__is_record(const pool_future *future) {
#if POOL__HAS_GROUPS
    if (future && future->observer == POOL__FOR_CONTINUATION)
        return true;
#endif
    return future && future->observer == POOL__FOR_NO_ONE;
}

/* Gives an accepted record that is in no queue a new home, and frees the old one. */
static pool__job pool__move_record(pool_executor *self, pool_future *to, pool_future *from) {
    //> NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a record is not NULL
    *to = *from;
#if POOL__HAS_GROUPS
    if (from->group) {
        pool__unlink(&from->group->pool__members, &from->member_link);
        pool__append(&from->group->pool__members, &to->member_link);
    }
#endif
#if POOL__HAS_QUEUE
    to->part_of.block = NULL;
    pool__free_record(self, from);
#else
    (void)self;
#endif
    return pool__job_of(to);
}
