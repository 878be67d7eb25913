//> The task that a worker runs next, since its last one has made it ready

/* It finds its data in that worker's cache, and spares the ring. The queue's tasks still take turns
 * with heirs, and other ready tasks wait for only a few. */
enum { POOL__MOST_HEIRS_IN_A_ROW = 16 };

/* The worker may be NULL. Returns false if the task must wait with the others. */
static bool pool__keep_as_heir(pool_executor *self, pool__worker *worker, pool_future *future) {
    if (!worker || worker->heir || worker->heirs_in_a_row == POOL__MOST_HEIRS_IN_A_ROW ||
        self->stopping || pool__queue_length(self) > 0)
        return false;
#if POOL__HAS_RESIZE
    if (self->dismissals > 0)
        return false;
#endif
#if POOL__HAS_EXEMPT_PLACES
    pool__place_as_ready(self, future);
#endif
#if POOL__HAS_WORKER_PLACES
    worker->owes_call = true; /* another ready task may have counted on this worker */
#endif
    worker->heir = future;
    return true;
}

static inline bool pool__take_heir(pool__worker *worker) {
    pool_future *heir = worker->heir;
    worker->heirs_in_a_row = heir ? worker->heirs_in_a_row + 1 : 0;
    worker->heir = NULL;
    if (heir)
        worker->job = pool__job_of(heir);
    return heir;
}

//> into worker fields
pool_future *heir;
unsigned heirs_in_a_row;
