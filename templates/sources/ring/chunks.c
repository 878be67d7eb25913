//> The chunks of a ring

/* Chunks come and go with the backlog, but for one spare. Those from pool__reserve_chunks stay. All
 * here is called with the ring's lock, or when there is no other thread. */
enum { POOL__ELASTIC_CHUNK = 255 * 1024, POOL__RESERVED_CHUNK = 16 * 1024 }; /* bytes */

/* A ring has at most one hole for every so many jobs. */
enum { POOL__JOBS_PER_HOLE = 4 };

static size_t pool__chunk_size(const pool__ring *ring) {
    size_t size = sizeof(pool__chunk) + ring->chunk_slots * sizeof(pool__slot);
    return (size + POOL__CACHE_LINE - 1) / POOL__CACHE_LINE * POOL__CACHE_LINE;
}

/* `id` is below POOL__TICKET, and not 0. */
static void pool__open_ring(
    pool__ring *ring, void *context, _Atomic(pool__reader *) *readers, unsigned id) {
    /* Tickets wrap early in every ring's life, not once in a month. */
    const uint64_t start = 0 - (uint64_t)8 * POOL__TICKET;
    const size_t slots = POOL__ELASTIC_CHUNK / sizeof(pool__slot) + 1;
    ring->front_end = start;
    ring->tail = ring->window = pool__window_of(start, start);
    ring->pin = start + id;
    ring->chunk_slots = slots < POOL__MOST_SLOTS ? slots : POOL__MOST_SLOTS;
    ring->context = context;
    ring->readers = readers;
}

/* For so many jobs. Used chunks come first, so a ring that stays short touches little memory. Each
 * new one costs a look at all the readers, so more of them get larger chunks. */
static bool pool__reserve_chunks(pool__ring *ring, size_t jobs, size_t readers) {
    const size_t most = POOL__RESERVED_CHUNK / sizeof(pool__slot) + 1;
    size_t slots = jobs + 16 * readers + 64;
    ring->chunk_slots = slots < most ? slots : most;
    /* The jobs and holes, a part of a chunk at each end, and one on its way back. */
    size_t count = (jobs + jobs / POOL__JOBS_PER_HOLE) / ring->chunk_slots + 3;
    ring->reserve = pool__allocate(ring->context, count, pool__chunk_size(ring), POOL__CACHE_LINE);
    ring->reserved_count = ring->untouched_count = ring->reserve ? count : 0;
    return ring->reserve;
}

static void pool__free_chunk(pool__ring *ring, pool__chunk *chunk) {
    if (!chunk->is_reserved)
        pool__deallocate_burst(ring->context, chunk, pool__chunk_size(ring));
}

static void pool__close_ring(pool__ring *ring) {
    pool__chunk *lists[] = {ring->oldest, ring->spares};
    for (size_t i = 0; i < 2; i++) {
        for (pool__chunk *chunk = lists[i], *next; chunk; chunk = next) {
            next = chunk->next;
            pool__free_chunk(ring, chunk);
        }
    }
    pool__deallocate(ring->context, ring->reserve, ring->reserved_count * pool__chunk_size(ring));
}

/* Takes back the chunks before `front` that no reader has pinned. The window was shut to move
 * `front`, which has made the pin of every earlier draw visible. */
static void pool__recycle_chunks(pool__ring *ring) {
    if (!ring->has_used_chunks)
        return;
    uint64_t lowest = ring->pin;
    for (pool__reader *reader = *ring->readers; reader; reader = reader->next) {
        uint64_t pin = reader->pin;
        if ((pin - lowest) % POOL__TICKET == 0 && pool__distance(lowest, pin) < 0)
            lowest = pin;
    }
    while (pool__distance(ring->oldest->end, pool__ticket_in(lowest)) >= 0) {
        pool__chunk *chunk = ring->oldest;
        ring->oldest = chunk->next;
        if (ring->spares && !chunk->is_reserved) {
            pool__free_chunk(ring, chunk);
        } else {
            chunk->next = ring->spares;
            ring->spares = chunk;
        }
    }
    ring->has_used_chunks = ring->oldest != ring->front;
}

/* Of no parity yet: all its stamps are 0. NULL if there is no memory. */
static pool__chunk *pool__new_chunk(pool__ring *ring, bool may_allocate) {
    pool__chunk *chunk = NULL;
    bool is_reserved = ring->untouched_count > 0;
    if (is_reserved)
        chunk = (void *)(ring->reserve + --ring->untouched_count * pool__chunk_size(ring));
    else if (may_allocate)
        chunk = pool__allocate_for_burst(ring->context, pool__chunk_size(ring));
    if (!chunk)
        return NULL;
    *chunk = (pool__chunk){.is_reserved = is_reserved};
#if POOL__HAS_PAGES
    if (!is_reserved)
        return chunk; /* its pages come zeroed, and only as they are used */
#endif
    for (size_t i = 0; i < ring->chunk_slots; i++)
        atomic_init(&chunk->slots[i].stamp, 0);
    return chunk;
}

static pool__chunk *pool__get_chunk(pool__ring *ring, bool may_allocate) {
    if (!ring->spares)
        pool__recycle_chunks(ring);
#if POOL__HAS_PRESTART
    /* Rather than allocate, a ring with a reserve waits for a reader to take its last few steps. */
    for (unsigned attempt = 0;
         ring->reserve && !ring->spares && ring->untouched_count == 0 && ring->has_used_chunks;
         attempt++) {
        pool__back_off(attempt);
        pool__recycle_chunks(ring);
    }
#endif
    pool__chunk *chunk = ring->spares;
    if (!chunk)
        return pool__new_chunk(ring, may_allocate);
    ring->spares = chunk->next;
    return chunk;
}

static void pool__set_front(pool__ring *ring, pool__chunk *chunk) {
    ring->front = chunk;
    ring->pin = chunk->first + ring->pin % POOL__TICKET;
    ring->front_end = chunk->end;
    ring->has_used_chunks = chunk != ring->oldest;
}

/* Takes the lock. Adds a chunk if the tail has reached the end, or returns false. */
POOL__RARE static bool pool__extend_ring(pool__ring *ring, bool may_allocate) {
    pool__lock(&ring->lock);
    uint64_t tail = ring->tail;
    uint64_t end = pool__ticket_in(tail);
    bool is_full = pool__tickets_left(tail) == 0;
    pool__chunk *chunk = is_full ? pool__get_chunk(ring, may_allocate) : NULL;
    if (chunk) {
        chunk->first = end;
        chunk->end = end + (uint64_t)ring->chunk_slots * POOL__TICKET;
        chunk->parity ^= 1;
        chunk->previous = ring->back;
        chunk->next = NULL;
        if (chunk->previous) {
            chunk->previous->next = chunk;
            ring->puts_before_back += ring->chunk_slots;
        } else {
            ring->oldest = chunk;
            pool__set_front(ring, chunk);
        }
        ring->back = chunk;
    }
    /* Either way it forgets the void claims. */
    uint64_t room = pool__window_of(end, chunk ? chunk->end : end);
    while (is_full &&
        !atomic_compare_exchange_weak(&ring->tail, &tail, room | (tail & POOL__TAIL_DETOUR))) {
    }
    pool__unlock(&ring->lock);
    return chunk || !is_full;
}

/* Takes the lock, if there is anything to give back. For a worker that is about to sleep. */
static void pool__trim_ring(pool__ring *ring) {
    if (!ring->has_used_chunks)
        return;
    pool__lock(&ring->lock);
    pool__recycle_chunks(ring);
    pool__unlock(&ring->lock);
}
