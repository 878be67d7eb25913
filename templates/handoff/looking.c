//> Workers that are neither idle nor busy

/* One that is woken without a job, or starts without one, is off the idle list for a moment. A
 * submitter waits for it rather than call the pool full. */
enum { POOL__TO_LOOK = 1 };

#if POOL__HAS_RESIZE || POOL__HAS_WORKER_CALLS
static bool pool__wake_to_look(pool_executor *self) {
    if (!self->idle.first)
        return false;
    self->looking++;
    pool__wake(self, pool__waiter_at(self->idle.first), POOL__TO_LOOK);
    return true;
}
#endif

static void pool__stop_looking(pool_executor *self) {
    self->looking--;
    pool__wake_all(self, &self->awaiting_start);
}

//> into fields
unsigned looking;
