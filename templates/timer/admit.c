//> Admission to a delay pool

/* Below core starts a worker, and makes sure that there is one. May let go of the lock. */
static int pool__ensure_worker(pool_executor *self, const pool__job *job, int *start_error) {
    if (pool__lacks_worker(self))
        *start_error = pool__start_worker(self);
    for (;;) {
        int error = pool__check(self, job);
        if (error || pool__is_served(self))
            return error;
        if (self->starting > 0)
            pool__wait(self, &self->awaiting_start, POOL_FOREVER);
        else if (*start_error)
            return *start_error;
        else
            *start_error = pool__start_worker(self);
    }
}

static int pool__admit(pool_executor *self, const pool__job *job) {
    int error = pool__check(self, job);
    if (error)
        return error;
#if POOL__HAS_CAPACITY
    if (pool__request_room(self, job))
        return POOL__FULL;
#endif
    self->places++; /* first, so that the last worker stays and no one else gets the place */
    int start_error = 0;
    error = pool__ensure_worker(self, job, &start_error);
    if (!error)
        error = pool__reserve_record(self, job);
    if (error) {
        pool__free_place(self);
        pool__try_terminate(self);
        return error;
    }
    pool__job kept = pool__keep(self, job);
    pool__accept(self, &kept);
    kept.future->due = kept.future->due ? kept.future->due : pool__time(self);
    kept.future->rank = self->ranks++;
    bool has_leader = self->leader.first;
    pool__add_timer(self, kept.future);
    if (!has_leader && start_error)
        pool__wake_worker(self);
    else if (!has_leader)
        pool__call_worker(self); /* the one just started may have retired already */
    return 0;
}
