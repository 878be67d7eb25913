//> A pool whose workers all wait for its tasks

/* A worker is stuck while it waits for tasks of its own pool with no time-out. Once all are, the
 * pool has stalled, and the wake rule comes to the lock for any ready work. If it can start no
 * worker, it gives one of them a job that its wait needs. All here is called with the pool's lock.
 */

static bool pool__may_have_stalled(const pool_executor *self) {
    return self->stuck_count > 0 && self->stuck_count == self->workers;
}

/* One that has been woken counts only until then. */
static bool pool__has_stalled(const pool_executor *self) {
    if (!pool__may_have_stalled(self))
        return false;
    for (pool__link *link = self->stuck.first; link; link = link->next)
        if (pool__watch_at(link)->waiter->has_fired)
            return false;
    return true;
}

static void pool__relieve_stall(pool_executor *self) {
    for (pool__link *link = self->stuck.first; link; link = link->next) {
        pool__awaited *awaited = pool__watch_at(link)->waiter->subject;
        int64_t alarm = awaited->alarm;
        if (pool__find_needed_job(self, awaited) || awaited->alarm < alarm) {
            pool__wake(pool__watch_at(link), 0);
            self->stuck_count--;
            return;
        }
    }
}

//> into locked fields
pool__list stuck; /* each has what it awaits as subject */
unsigned stuck_count;
