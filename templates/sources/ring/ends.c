//> The two ends of a ring

/* A taker has the cache line of a used slot, and each claim waits for the stores before it. So a
 * submitter asks for the line of the slot this far ahead. */
enum { POOL__LOOK_AHEAD = 512 / sizeof(pool__slot) + 1 };

/* What a claim may do. */
enum { POOL__MAY_ALLOCATE = 1, POOL__HEEDS_DETOUR = POOL__TAIL_DETOUR };

/* Gives 0, ENOMEM or POOL__DETOUR. After 0 the job counts as queued, and pool__fill_slot must
 * follow before this thread takes any lock of the ring, or the pool's. */
static POOL__HOT int pool__claim_slot(pool__ring *ring, unsigned manner, pool__spot *spot) {
    for (unsigned losses = 0;;) {
        uint64_t tail = ring->tail;
        if (tail & manner & POOL__TAIL_DETOUR)
            return POOL__DETOUR;
        if (pool__tickets_left(tail) == 0) {
            if (!pool__extend_ring(ring, manner & POOL__MAY_ALLOCATE))
                return ENOMEM;
            continue;
        }
        /* The last chunk changes only once the tail is at its end. */
        *spot = (pool__spot){ring->back, pool__head_of(tail)};
        if (atomic_compare_exchange_strong(&ring->tail, &tail, tail + 1)) {
            if (pool__tickets_left(tail) > POOL__LOOK_AHEAD)
                pool__prefetch_to_write(pool__slot_at(*spot) + POOL__LOOK_AHEAD);
            return 0;
        }
        pool__give_way(losses++);
    }
}

/* The same, for a ring that has no detour and in which all workers put. With one addition, none of
 * them has to try again. Returns false if there is no memory. */
static bool pool__draw_slot(pool__ring *ring, bool may_allocate, pool__spot *spot) {
    uint64_t tail = 0;
    while (pool__tickets_left(tail = atomic_fetch_add(&ring->tail, 1)) == 0)
        if (!pool__extend_ring(ring, may_allocate))
            return false;
    *spot = pool__spot_before(ring->back, pool__head_of(tail));
    return true;
}

/* Moves on to the next chunk or over holes, unless another thread opens a window first. Returns
 * false if the ring has stopped. */
POOL__RARE static bool pool__open_window(pool__ring *ring, uint64_t stuck_window) {
    enum { POOL__LONGEST_GUARDED_RUN = 64 };
    for (unsigned attempt = 0; !pool__attempt_lock(&ring->lock, attempt); attempt++)
        if (pool__ticket_in(ring->window) != pool__ticket_in(stuck_window))
            return true;
    uint64_t window = ring->window;
    bool is_stopped = ring->is_stopped;
    bool is_stuck = (window & POOL__GUARDED) || pool__ticket_in(window) == ring->front_end;
    if (is_stuck && !is_stopped && pool__tickets_left(window) == 0) {
        pool__spot first = pool__seek_job(ring, pool__shut_window(ring));
        pool__spot end = first;
        /* A hole ends the run before the tail can. */
        for (int i = 0; ring->holes > 0 && i < POOL__LONGEST_GUARDED_RUN &&
             end.ticket != end.chunk->end && !pool__is_hole(end);
             i++)
            end.ticket += POOL__TICKET;
        if (ring->holes > 0)
            ring->window = pool__window_of(first.ticket, end.ticket) | POOL__GUARDED;
        else
            pool__reopen(ring, first.ticket);
    }
    pool__unlock(&ring->lock);
    return !is_stopped;
}

/* These two return the window that the reader drew its head from, with a pin, or else 0. */

/* From the window that is open. Else `seen` is what it has become. */
static inline uint64_t pool__draw(pool__ring *ring, pool__reader *reader, uint64_t *seen) {
    pool__set_pin(reader, ring->pin);
    uint64_t window = ring->window++;
    if (pool__tickets_left(window) > 0)
        return window;
    pool__set_pin(reader, 0);
    *seen = window + 1;
    return 0;
}

/* From any. The window is what the reader has last seen. */
POOL__OUT_OF_LINE static uint64_t pool__draw_or_open(
    pool__ring *ring, pool__reader *reader, uint64_t window) {
    for (uint64_t drawn;;) {
        if (pool__tickets_left(window) > 0 && (drawn = pool__draw(ring, reader, &window)))
            return drawn;
        uint64_t head = pool__ticket_in(window);
        uint64_t tail = pool__tail_of(ring);
        if (head == tail)
            return 0;
        uint64_t end = ring->front_end;
        if ((window & POOL__GUARDED) || head == end) {
            if (!pool__open_window(ring, window))
                return 0;
            window = ring->window;
            continue;
        }
        uint64_t opened = pool__window_of(head, pool__distance(tail, end) > 0 ? tail : end);
        pool__set_pin(reader, ring->pin);
        if (atomic_compare_exchange_strong(&ring->window, &window, opened + 1))
            return opened;
        pool__set_pin(reader, 0);
    }
}

/* As pool__read_slot, for the first job. */
static POOL__HOT bool pool__take_from_ring(
    pool__ring *ring, pool__reader *reader, pool__job *job, pool_task *buffer) {
    /* If it was open last time, a look first would cost a second transfer of the line. */
    uint64_t seen = reader->warm == ring ? 0 : ring->window;
    uint64_t window = reader->warm == ring ? pool__draw(ring, reader, &seen) : 0;
    window = window ? window : pool__draw_or_open(ring, reader, seen);
    if (window && pool__tickets_left(window) > 1)
        reader->warm = ring;
    else if (reader->warm == ring)
        reader->warm = NULL;
    if (!window)
        return false;
    pool__read_slot(pool__spot_before(ring->front, pool__head_of(window)), reader, job, buffer);
    return true;
}
