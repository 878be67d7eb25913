//> A pool in the child of a fork()

/* The child has a copy of the pool but none of its threads, one of which may have held a lock or
 * been halfway through a change. So each public call asks this first, and then touches nothing of
 * the pool. */
static inline bool pool__is_inherited(const pool_executor *self) {
    return self->process != pool__process();
}

/* Whether it will never be done. It must not ask the future's pool, which may be gone. */
static bool pool__is_orphaned(const pool_future *future) {
    return !pool__is_done(future) && future->process != pool__process();
}

/* Takes NULL, for a task with no future. */
POOL__RARE static int pool__refuse_inherited(pool_future *future) {
    if (future)
        pool__mark_done(future, POOL_CANCELLED);
    return ESHUTDOWN;
}

/* For the calls that take every task, whatever they return. */
POOL__RARE static int pool__drop_inherited(
    pool_executor *self, pool_future *futures, const pool_task *tasks, size_t count) {
    for (size_t i = 0; i < count; i++) {
        pool__arm(&futures[i], self, &tasks[i], POOL__FOR_CALLER);
#if POOL__HAS_DROP
        pool__frame frame = {.executor = self};
        pool__enter(&frame);
        pool__call_drop(&futures[i].task);
        pool__leave(&frame);
#endif
        pool__refuse_inherited(&futures[i]);
    }
    return ESHUTDOWN;
}

//> into settled fields
int process; /* that created it; set once */
