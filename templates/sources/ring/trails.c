//> Trails: finding some jobs of a ring again

/* A trail leads from one job to the one put before it, by serial number, so those with no future
 * can be taken out of turn at no cost to a worker. Closing holes moves a job, but serial numbers
 * stay in order. The trail ends at the first job that is gone, since all before it are too. Its
 * owner keeps the last number plus 1, or 0, and lets one thread at a time use it. */

/* Before the slot is filled. The trail may be NULL. */
static void pool__mark_slot(pool__spot spot, uint64_t *trail) {
    pool__slot_at(spot)->serial = spot.ticket;
    if (trail) {
        pool__slot_at(spot)->earlier = *trail;
        *trail = spot.ticket + 1;
    }
}

/* How many numbers its job is after the given one. */
static int64_t pool__compare_serial(pool__spot spot, uint64_t serial) {
    pool__await_stamp(spot);
    return pool__distance(serial, pool__slot_at(spot)->serial);
}

/* With the window shut. Returns false if that job is gone. */
static bool pool__find_serial(pool__ring *ring, uint64_t head, uint64_t serial, pool__spot *spot) {
    uint64_t end = pool__tail_of(ring);
    pool__chunk *chunk = ring->back;
    for (; chunk != ring->front; end = chunk->first, chunk = chunk->previous)
        if (end != chunk->first &&
            pool__compare_serial((pool__spot){chunk, chunk->first}, serial) <= 0)
            break;
    uint64_t begin = chunk == ring->front ? head : chunk->first;
    /* Unless it has moved, it is at its own number. */
    bool is_inside = pool__distance(begin, serial) >= 0 && pool__distance(serial, end) > 0;
    for (uint64_t guess = is_inside ? serial : begin; begin != end;
         guess = begin + (uint64_t)pool__distance(begin, end) / 2 * POOL__TICKET) {
        *spot = (pool__spot){chunk, guess};
        int64_t order = pool__compare_serial(*spot, serial);
        if (order == 0)
            return true;
        *(order < 0 ? &begin : &end) = guess + (order < 0 ? POOL__TICKET : 0);
    }
    return false;
}

/* Takes out the last job on the trail, as pool__read_slot does. */
static bool pool__take_from_trail(
    pool__ring *ring, uint64_t *trail, pool__job *job, pool_task *buffer) {
    if (*trail == 0)
        return false;
    pool__lock(&ring->lock);
    uint64_t head = pool__seek_job(ring, pool__shut_window(ring)).ticket;
    pool__spot spot;
    bool is_queued = pool__find_serial(ring, head, *trail - 1, &spot);
    *trail = is_queued ? pool__slot_at(spot)->earlier : 0;
    if (is_queued) {
        pool__read_slot(spot, NULL, job, buffer);
        pool__make_hole(ring, head, spot);
    } else {
        pool__reopen(ring, head);
    }
    pool__unlock(&ring->lock);
    return is_queued;
}
