//> Filling and reading a slot

/* A slot, with what it takes to read its stamp. */
typedef struct pool__spot {
    pool__chunk *chunk;
    uint64_t ticket;
} pool__spot;

/* For a ticket in that chunk or an earlier one. */
static inline pool__spot pool__spot_before(pool__chunk *chunk, uint64_t ticket) {
    while (pool__distance(chunk->first, ticket) < 0)
        chunk = chunk->previous;
    return (pool__spot){chunk, ticket};
}

static pool__slot *pool__slot_at(pool__spot spot) {
    return &spot.chunk->slots[(spot.ticket - spot.chunk->first) / POOL__TICKET];
}

/* The header declares it plain, for the sake of C99 and C++. */
static _Atomic(pool__chunk *) *pool__chunk_of(pool_future *future) {
    return (void *)&future->chunk;
}

/* Publishes the slot to the load in pool__await_stamp. A submitter's last touch of the ring. */
static void pool__stamp(pool__spot spot, unsigned content) {
    atomic_store_explicit(
        &pool__slot_at(spot)->stamp, 2 * content + spot.chunk->parity, memory_order_release);
}

POOL__OUT_OF_LINE static unsigned pool__await_late_stamp(pool__spot spot) {
    for (unsigned attempt = 0;; attempt++) {
        pool__back_off(attempt);
        unsigned stamp = pool__slot_at(spot)->stamp;
        if (stamp % 2 == spot.chunk->parity)
            return stamp;
    }
}

/* Returns the slot's content. Its submitter takes no lock on the way, but may lose its CPU. */
static inline unsigned pool__await_stamp(pool__spot spot) {
    unsigned stamp = atomic_load_explicit(&pool__slot_at(spot)->stamp, memory_order_acquire);
    return (stamp % 2 == spot.chunk->parity ? stamp : pool__await_late_stamp(spot)) / 2;
}

static inline void pool__put_future(pool__ring *ring, pool__spot spot, pool_future *future) {
    pool__slot_at(spot)->future = future;
    if (pool__can_be_withdrawn(future)) {
        future->ring = ring;
        future->ticket = spot.ticket;
        /* Publishes those two to pool__withdraw_from_ring. */
        atomic_store_explicit(pool__chunk_of(future), spot.chunk, memory_order_release);
    }
    pool__stamp(spot, POOL__FUTURE_SLOT);
}

static POOL__HOT void pool__fill_slot(pool__ring *ring, pool__spot spot, const pool__job *job) {
    pool__slot *slot = pool__slot_at(spot);
    if (job->future) {
        pool__put_future(ring, spot, job->future);
    } else {
        slot->priority = job->task->priority;
        memcpy(slot->body, (char *)job->task + POOL__TASK_BODY, pool__body_size(job->task->kind));
        pool__stamp(spot, (unsigned)job->task->kind);
    }
}

/* Pairs with the loads in pool__recycle_chunks. The draw that follows a pin publishes it. */
static void pool__set_pin(pool__reader *reader, uint64_t pin) {
    atomic_store_explicit(&reader->pin, pin, memory_order_release);
}

/* Makes a job of the slot. A task that lies in it is copied to the buffer. The reader, unless NULL,
 * gives up its pin first, so that the compiler still knows the job afterwards. */
static inline void pool__read_slot(
    pool__spot spot, pool__reader *reader, pool__job *job, pool_task *buffer) {
    unsigned content = pool__await_stamp(spot);
    const pool__slot *slot = pool__slot_at(spot);
    if (POOL__USES_FUTURES && content == POOL__FUTURE_SLOT) {
        pool_future *future = slot->future;
        if (reader)
            pool__set_pin(reader, 0);
        *job = (pool__job){.task = &future->task, .future = future};
        return;
    }
    buffer->kind = (pool_kind)content;
    buffer->priority = slot->priority;
    memcpy((char *)buffer + POOL__TASK_BODY, slot->body, pool__body_size(buffer->kind));
    if (reader)
        pool__set_pin(reader, 0);
    *job = (pool__job){.task = buffer};
}
