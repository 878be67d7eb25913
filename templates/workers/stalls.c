//> A pool whose workers all wait for its tasks

/* A worker is stuck while it waits, with no time-out, for what only a task of its own pool can
 * bring about. Once all are, the pool has stalled, and the wake rule comes to the lock for any
 * ready work. If it can start no worker, it gives each wait a job that it needs. All here is called
 * with the pool's lock. */

static bool pool__may_have_stalled(const pool_executor *self) {
    return self->stuck_workers > 0 && self->stuck_workers == self->workers;
}

/* One that has been woken counts only until then. */
static bool pool__has_stalled(const pool_executor *self) {
    if (!pool__may_have_stalled(self))
        return false;
    for (pool__link *link = self->stuck.first; link; link = link->next)
        if (pool__awaited_at(link)->is_worker && pool__watch_at(link)->waiter->has_fired)
            return false;
    return true;
}

/* Relieves all the waits that can run what they need, or else one that must give up on it. */
POOL__RARE static void pool__relieve_stall(pool_executor *self) {
    bool is_relieved = false;
    for (int gives_up = 0; gives_up < 2; gives_up++) {
        for (pool__link *link = self->stuck.first, *next; link && !(gives_up && is_relieved);
             link = next) {
            next = link->next;
            pool__awaited *awaited = pool__awaited_at(link);
            if (awaited->must_give_up == gives_up && pool__find_needed_job(self, awaited)) {
                self->stuck_workers -= awaited->is_worker;
                pool__wake(&awaited->watch, 0);
                is_relieved = true;
            }
        }
    }
}

//> into locked fields
pool__list stuck; /* those workers, and submitters that wait in a task which they run */
unsigned stuck_workers;
