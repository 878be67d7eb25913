//> A first-in, first-out queue

/* A list of chunks with a lock at each end: the pool's lock for putting, its own for taking. The
 * ends meet only in the two counts, and each rereads the other's only when its last reading is used
 * up. A cancelled job counts as taken at once, and leaves a hole. */
typedef struct pool__cursor {
    pool__slot *slot, *limit;
    pool__chunk *chunk;
} pool__cursor;

typedef struct pool__queue {
    _Alignas(POOL__CACHE_LINE) pool__cursor back;
#if POOL__HAS_CAPACITY
    size_t takes_seen;
#endif
    pool__chunks chunks;

    _Alignas(POOL__CACHE_LINE) atomic_size_t puts; /* on its own line, which takers poll */

    _Alignas(POOL__CACHE_LINE) pool__mutex take_lock;
    atomic_size_t takes;
    size_t puts_seen;
#if POOL__HAS_CAPACITY
    atomic_bool is_room_wanted; /* set under both locks, cleared under the pool's */
#endif
    pool__cursor front; /* set by the first put */
    size_t holes;
} pool__queue;

/* A taker has the cache line of a used slot, and each lock waits for the stores before it. So a put
 * asks for the line of the slot this far ahead. */
enum { POOL__LOOK_AHEAD = 512 / sizeof(pool__slot) + 1 };

static pool__cursor pool__start_of(pool__chunk *chunk) {
    return (pool__cursor){chunk->slots, chunk->slots + POOL__CHUNK_SLOTS, chunk};
}

#if POOL__HAS_CAPACITY
static int pool__open_queue(pool__queue *queue, void *context, size_t capacity) {
    return pool__open_chunks(&queue->chunks, context, capacity);
}
#else
static void pool__open_queue(pool__queue *queue, void *context) {
    queue->chunks.context = context;
}
#endif

static void pool__close_queue(pool__queue *queue) {
    for (pool__chunk *chunk = queue->front.chunk, *next; chunk; chunk = next) {
        next = chunk == queue->back.chunk ? NULL : chunk->next;
        pool__return_chunk(&queue->chunks, chunk);
    }
    pool__close_chunks(&queue->chunks);
}

/* Needs no lock, though it may be stale. With the pool's lock it can only be too high. */
static size_t pool__length(pool__queue *queue) {
    size_t takes = atomic_load(&queue->takes);
    return atomic_load(&queue->puts) - takes;
}

/* The put end: called with the pool's lock. */

/* It is ours to write. */
static size_t pool__puts(pool__queue *queue) {
    return atomic_load_explicit(&queue->puts, memory_order_relaxed);
}

#if POOL__HAS_CAPACITY
static bool pool__is_shorter(pool__queue *queue, size_t limit) {
    if (pool__puts(queue) - queue->takes_seen >= limit)
        queue->takes_seen = atomic_load(&queue->takes);
    return pool__puts(queue) - queue->takes_seen < limit;
}
#endif

POOL__RARE static int pool__add_chunk(pool__queue *queue) {
    pool__chunk *chunk = pool__get_chunk(&queue->chunks);
    if (!chunk)
        return ENOMEM;
    if (queue->back.chunk)
        queue->back.chunk->next = chunk;
    else
        queue->front = pool__start_of(chunk);
    queue->back = pool__start_of(chunk);
    return 0;
}

/* After 0, the next push must follow under the same hold of the lock. */
static int pool__reserve_slot(pool__queue *queue) {
    return queue->back.slot == queue->back.limit ? pool__add_chunk(queue) : 0;
}

/* Publishes the slots that have been filled to the load in pool__front. */
static void pool__count_puts(pool__queue *queue, size_t count) {
    atomic_store_explicit(&queue->puts, pool__puts(queue) + count, memory_order_release);
}

static inline void pool__push(pool__queue *queue, const pool__job *job) {
    if (queue->back.limit - queue->back.slot > POOL__LOOK_AHEAD)
        pool__prefetch_to_write(queue->back.slot + POOL__LOOK_AHEAD);
    pool__fill_slot(queue->back.slot++, job);
    pool__count_puts(queue, 1);
}

/* The take end: called with the take lock. */

/* It is ours to write. */
static size_t pool__takes(pool__queue *queue) {
    return atomic_load_explicit(&queue->takes, memory_order_relaxed);
}

/* Gives the place back, to whoever loads `takes` before a put. */
static void pool__count_take(pool__queue *queue) {
    atomic_store_explicit(&queue->takes, pool__takes(queue) + 1, memory_order_release);
}

/* Moves `front` over holes and the ends of chunks, to the job that must lie ahead. */
POOL__OUT_OF_LINE static void pool__seek_job(pool__queue *queue) {
    for (pool__cursor *front = &queue->front;; front->slot++, queue->holes--) {
        if (front->slot == front->limit) {
            pool__chunk *used = front->chunk;
            *front = pool__start_of(used->next);
            pool__return_chunk(&queue->chunks, used);
        }
        if (!pool__is_hole(front->slot))
            return;
    }
}

/* The first job's slot, or NULL. */
static inline pool__slot *pool__front(pool__queue *queue) {
    POOL__ASSERT_HELD(&queue->take_lock);
    if (pool__takes(queue) == queue->puts_seen) {
        queue->puts_seen = atomic_load(&queue->puts);
        if (pool__takes(queue) == queue->puts_seen)
            return NULL;
    }
    if (queue->front.slot == queue->front.limit || pool__is_hole(queue->front.slot))
        pool__seek_job(queue);
    return queue->front.slot;
}

/* Behind a long backlog, the futures have left the cache by the time they are taken. */
static void pool__prefetch_ahead(pool__queue *queue, const pool__slot *front) {
    const ptrdiff_t ahead = 4;
    if (queue->puts_seen - pool__takes(queue) <= (size_t)ahead ||
        queue->front.limit - front <= ahead)
        return;
    const pool_future *future = pool__is_marked(front + ahead) ? front[ahead].marked.future : NULL;
    if (future)
        pool__prefetch_future(future);
}

/* A job with no future is copied to the buffer. */
static inline bool pool__pop(pool__queue *queue, pool__job *job, pool_task *buffer) {
    pool__slot *slot = pool__front(queue);
    if (!slot)
        return false;
    if (pool__is_marked(slot)) {
        *job = pool__job_of(slot->marked.future);
        //> NOLINTNEXTLINE(clang-analyzer-core.NullDereference): the front is no hole
        job->future->slot = NULL;
        pool__prefetch_ahead(queue, slot);
    } else {
        *job = (pool__job){.task = buffer};
        pool__copy_task(buffer, &slot->task);
    }
    queue->front.slot++;
    pool__count_take(queue);
    return true;
}

#if POOL__HAS_METRICS
static const pool_task *pool__first_task(pool__queue *queue) {
    pool__slot *slot = pool__front(queue);
    return slot ? pool__job_in(slot).task : NULL;
}
#endif

/* Cancelling: called with both locks. */

static pool__slot *pool__step(pool__cursor *cursor) {
    if (cursor->slot == cursor->limit)
        *cursor = pool__start_of(cursor->chunk->next);
    return cursor->slot++;
}

/* Moves the jobs up to the front, and gives back the chunks that this empties. */
POOL__RARE static void pool__close_holes(pool__queue *queue) {
    pool__cursor from = queue->front;
    pool__cursor to = queue->front;
    for (size_t jobs = pool__length(queue); jobs > 0;) {
        pool__slot *slot = pool__step(&from);
        if (pool__is_hole(slot))
            continue;
        pool__job job = pool__job_in(slot);
        pool__slot *place = pool__step(&to);
        if (place != slot)
            pool__fill_slot(place, &job);
        jobs--;
    }
    queue->back.chunk->next = NULL;
    for (pool__chunk *chunk = to.chunk->next, *next; chunk; chunk = next) {
        next = chunk->next;
        pool__return_chunk(&queue->chunks, chunk);
    }
    queue->back = to;
    queue->holes = 0;
}

static bool pool__remove(pool__queue *queue, pool_future *future) {
    if (!future->slot)
        return false;
    future->slot->marked.future = NULL;
    future->slot = NULL;
    queue->holes++;
    queue->puts_seen = pool__puts(queue); /* so that `takes` cannot overtake it */
    pool__count_take(queue);
    pool__front(queue); /* holes at the front need no job to move */
    if (queue->holes > pool__length(queue) / POOL__JOBS_PER_HOLE)
        pool__close_holes(queue);
    return true;
}
