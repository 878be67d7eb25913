//> Workers that are in on_thread_start

/* Such a worker counts as `starting`, since it may yet fail. A starter waits for the hook only if
 * no worker lives, or in pool_prestart. Else the new thread concludes its own start, and until then
 * the last live worker stays. All here is called with the pool's lock. */
enum { POOL__IN_HOOK, POOL__SET_UP, POOL__NOT_SET_UP, POOL__CONFIRMED };

/* One whose hook has failed stays in its frame, so this covers its thread-local destructors. */
static bool pool__is_in_awaited_hook(const pool_executor *self) {
    const pool__worker *own = pool__own_worker(self);
    return own && own->is_awaited && own->stage != POOL__CONFIRMED;
}

/* Those that have tried in vain themselves sleep on, or they would wake each other without end. */
static void pool__announce_failed_start(pool_executor *self) {
    if (pool__seated_threads(self) == 0)
        pool__announce_vacancy(self);
#if POOL__HAS_LIMITED_ROOM
    for (pool__link *link = self->awaiting_room[0].first, *next; link; link = next) {
        next = link->next;
        if (!((pool__job *)pool__watch_at(link)->waiter->subject)->cannot_grow)
            pool__wake(pool__watch_at(link), 0);
    }
#endif
}

static void pool__conclude_start(pool_executor *self, pool__worker *worker, bool is_set_up) {
    if (self->unawaited_starts > 0 && (pool__live_workers(self) == 1 || self->phase != POOL__OPEN))
        pool__wake_all_sleepers(self); /* they may have stayed for this */
    self->unawaited_starts -= !worker->is_awaited;
    if (is_set_up && self->has_failed_hook)
        pool__announce_vacancy(self);
    self->has_failed_hook = !is_set_up && (self->has_failed_hook || !worker->is_awaited);
    self->starting--;
    worker->stage = POOL__CONFIRMED;
    pool__wake_all(&worker->handshake);
    pool__wake_all(&self->awaiting_start);
    if (!is_set_up) {
        self->has_failed_start = true;
        self->workers--;
        self->spares_arriving -= worker->is_spare;
#if POOL__HAS_WORKER_PLACES
        if (worker->is_spare)
            pool__force_place(self);
#endif
        pool__vacate_seat(self, worker);
        pool__announce_failed_start(self);
    }
    pool__show_staffing(self);
#if POOL__HAS_RESIZE
    if (self->dismissals > 0) /* the limit fell meanwhile */
        pool__wake_all_sleepers(self);
#endif
}

/* For the starter. Gives 0 or EAGAIN. If it `awaits` the hook, it lets go of the lock meanwhile,
 * and the worker does nothing more until it lets go again. */
static int pool__oversee_hook(pool_executor *self, pool__worker *worker, bool awaits) {
    worker->stage = POOL__IN_HOOK;
    worker->is_awaited = awaits;
    self->starting++;
    self->unawaited_starts += !awaits;
    if (!awaits)
        return 0;
    pool__show_staffing(self);
    while (worker->stage == POOL__IN_HOOK)
        pool__wait_on(self, &worker->handshake, POOL_FOREVER);
    bool is_set_up = worker->stage == POOL__SET_UP;
    if (!is_set_up) {
        pool__unlock(&self->lock);
        pool__join_thread(worker->thread);
        pool__lock(&self->lock);
        worker->thread = worker->predecessor; /* which it has not joined, as that may be this one */
        worker->has_thread = worker->has_predecessor;
    }
    pool__conclude_start(self, worker, is_set_up);
    return is_set_up ? 0 : EAGAIN;
}

//> into settled fields
atomic_uint unawaited_starts;

//> into locked fields
bool has_failed_hook; /* of such a start, and no worker has started since */

//> into worker fields
bool is_awaited; /* its starter waits for its hook */
unsigned char stage;
pool__list handshake; /* the thread or its starter, waiting for the other */
