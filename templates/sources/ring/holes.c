//> Taking jobs out of a ring, out of turn

/* A job that is taken out leaves a hole. No window holds one: while there are any, windows are
 * guarded. So a worker never races for its slot. */

/* Until pool__withdraw_from_ring, all is called with the lock. */

static pool__spot pool__step_back(pool__spot spot) {
    pool__chunk *chunk = spot.ticket == spot.chunk->first ? spot.chunk->previous : spot.chunk;
    return (pool__spot){chunk, spot.ticket - POOL__TICKET};
}

/* Moves the jobs towards the tail, which submitters may go on moving. Returns the new head. */
POOL__RARE static uint64_t pool__close_holes(pool__ring *ring, uint64_t head) {
    pool__spot from = {ring->back, pool__tail_of(ring)};
    pool__spot to = from;
    while (from.ticket != head) {
        from = pool__step_back(from);
        unsigned content = pool__await_stamp(from);
        if (content == POOL__HOLE)
            continue;
        to = pool__step_back(to);
        if (to.ticket == from.ticket)
            continue;
        pool__slot *slot = pool__slot_at(to);
        memcpy(&slot->priority, &pool__slot_at(from)->priority,
            sizeof *slot - offsetof(pool__slot, priority));
        pool__stamp(to, content);
        if (content == POOL__FUTURE_SLOT) {
            slot->future->ticket = to.ticket;
            *pool__chunk_of(slot->future) = to.chunk;
        }
    }
    ring->holes = 0;
    return to.ticket;
}

/* With the window shut, which this reopens. */
static void pool__make_hole(pool__ring *ring, uint64_t head, pool__spot spot) {
    pool__await_stamp(spot);
    pool__stamp(spot, POOL__HOLE);
    ring->holes++;
    head = pool__seek_job(ring, head).ticket;
    size_t jobs = (size_t)pool__distance(head, pool__tail_of(ring)) - ring->holes;
    if (ring->holes > jobs / POOL__JOBS_PER_HOLE)
        head = pool__close_holes(ring, head);
    pool__reopen(ring, head);
}

/* Takes out the first job, as pool__read_slot does. */
static bool pool__take_first(pool__ring *ring, pool__job *job, pool_task *buffer) {
    POOL__ASSERT_HELD(&ring->lock);
    pool__spot first = pool__seek_job(ring, pool__shut_window(ring));
    bool has_job = first.ticket != pool__tail_of(ring);
    if (has_job)
        pool__read_slot(first, NULL, job, buffer);
    pool__reopen(ring, first.ticket + (has_job ? POOL__TICKET : 0));
    return has_job;
}

/* Returns false if the future is in no ring, or its ticket has been drawn. */
static bool pool__withdraw_from_ring(pool_future *future) {
    if (!*pool__chunk_of(future))
        return false;
    pool__ring *ring = future->ring;
    pool__lock(&ring->lock);
    uint64_t head = pool__shut_window(ring);
    pool__spot spot = {*pool__chunk_of(future), future->ticket};
    bool is_queued = spot.chunk && pool__distance(head, spot.ticket) >= 0;
    if (is_queued) {
        *pool__chunk_of(future) = NULL;
        pool__make_hole(ring, head, spot);
    } else {
        pool__reopen(ring, head);
    }
    pool__unlock(&ring->lock);
    return is_queued;
}

/* Takes out the first future that is wanted, or returns NULL. It waits for those on their way in.
 * The mark is 1 more than the ticket where the last search ended: jobs only move to later ones. */
static pool_future *pool__hunt_in_ring(pool__ring *ring, pool__quarry quarry, uint64_t *mark) {
    pool__lock(&ring->lock);
    pool__spot spot = pool__seek_job(ring, pool__shut_window(ring));
    uint64_t head = spot.ticket;
    uint64_t tail = pool__tail_of(ring);
    if (*mark && *mark - 1 - head <= tail - head)
        spot = pool__spot_before(ring->back, *mark - 1);
    for (; spot.ticket != tail; spot.ticket += POOL__TICKET) {
        *mark = spot.ticket + POOL__TICKET + 1;
        spot.chunk = spot.ticket == spot.chunk->end ? spot.chunk->next : spot.chunk;
        bool has_future = pool__await_stamp(spot) == POOL__FUTURE_SLOT;
        pool_future *future = has_future ? pool__slot_at(spot)->future : NULL;
        if (future && pool__is_quarry(quarry, future)) {
            *pool__chunk_of(future) = NULL;
            pool__make_hole(ring, head, spot);
            pool__unlock(&ring->lock);
            return future;
        }
    }
    pool__reopen(ring, head);
    pool__unlock(&ring->lock);
    return NULL;
}

static bool pool__evict_from_ring(pool__ring *ring, pool__job *job, pool_task *buffer) {
    pool__lock(&ring->lock);
    bool has_job = pool__take_first(ring, job, buffer);
    pool__unlock(&ring->lock);
    return has_job;
}

/* Since when its first job has waited, or POOL_FOREVER. */
static int64_t pool__oldest_in_ring(pool__ring *ring) {
    pool_task buffer = {.pool__waits_since = POOL_FOREVER};
    pool__job job = {.task = &buffer};
    pool__lock(&ring->lock);
    pool__spot first = pool__seek_job(ring, pool__shut_window(ring));
    if (first.ticket != pool__tail_of(ring))
        pool__read_slot(first, NULL, &job, &buffer);
    int64_t since = job.task->pool__waits_since;
    pool__reopen(ring, first.ticket);
    pool__unlock(&ring->lock);
    return since;
}

/* From now on its jobs leave it only out of turn. */
static void pool__stop_ring(pool__ring *ring) {
    pool__lock(&ring->lock);
    ring->is_stopped = true;
    pool__reopen(ring, pool__shut_window(ring));
    pool__unlock(&ring->lock);
}

/* For a ring with no reserve, whose tail no other thread is changing. If it is empty it gives back
 * all its chunks, and is as new but for its tickets. Threads may be trying to take from it
 * meanwhile. */
static bool pool__strip_ring(pool__ring *ring) {
    pool__lock(&ring->lock);
    uint64_t head = pool__seek_job(ring, pool__shut_window(ring)).ticket;
    bool is_empty = head == pool__tail_of(ring);
    if (is_empty && ring->back) {
        for (pool__reader *reader = *ring->readers; reader; reader = reader->next)
            for (unsigned attempt = 0; (reader->pin - ring->pin) % POOL__TICKET == 0; attempt++)
                pool__back_off(attempt);
        ring->puts_before_back += (uint64_t)pool__distance(ring->back->first, head);
        ring->tail = pool__window_of(head, head) | (ring->tail & POOL__TAIL_DETOUR);
        ring->front_end = head;
        pool__close_ring(ring);
        ring->front = ring->back = ring->oldest = ring->spares = NULL;
        ring->has_used_chunks = false;
    }
    pool__reopen(ring, head);
    pool__unlock(&ring->lock);
    return is_empty;
}
