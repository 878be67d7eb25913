//> A priority queue

/* A binary heap: the highest priority first, equals in order of arrival. It has its own lock, so
 * that a worker needs no other to take from it. Entries move, but tasks, which may be large, stay
 * in their cells. The entries past the end keep the numbers of the free cells. */
typedef struct pool__entry {
    int priority;
    uint32_t cell;
    uint64_t arrival;
    pool_future *future; /* NULL: the task is in the cell */
} pool__entry;

typedef struct pool__queue {
    _Alignas(POOL__CACHE_LINE) pool__mutex take_lock;
    atomic_size_t length; /* also read without the lock */
    size_t room;
    pool__entry *entries;
    pool_task *cells;
    size_t cells_touched;
    uint64_t arrivals;
    void *context;
#if POOL__HAS_CAPACITY
    atomic_bool is_room_wanted; /* set under both locks, cleared under the pool's */
#else
    _Alignas(POOL__CACHE_LINE) unsigned slots_reserved; /* guarded by the pool's lock */
#endif
} pool__queue;

/* Needs no lock, though it may be stale. With the pool's lock it can only be too high. */
static size_t pool__length(pool__queue *queue) {
    return atomic_load(&queue->length);
}

#if !POOL__HAS_CAPACITY
enum { POOL__LEAST_BURST = 32768 }; /* bytes */
#endif

static void *pool__new_array(pool__queue *queue, size_t count, size_t size, size_t alignment) {
#if !POOL__HAS_CAPACITY
    if (count <= SIZE_MAX / 2 / size && count * size >= POOL__LEAST_BURST)
        return pool__allocate_for_burst(queue->context, count * size);
#endif
    return pool__allocate(queue->context, count, size, alignment);
}

/* Takes NULL. */
static void pool__free_array(pool__queue *queue, void *array, size_t bytes) {
#if !POOL__HAS_CAPACITY
    if (bytes >= POOL__LEAST_BURST) {
        pool__deallocate_burst(queue->context, array, bytes);
        return;
    }
#endif
    pool__deallocate(queue->context, array, bytes);
}

static void pool__close_queue(pool__queue *queue) {
    pool__free_array(queue, queue->entries, queue->room * sizeof(pool__entry));
    pool__free_array(queue, queue->cells, queue->room * sizeof(pool_task));
}

/* Called with the take lock, or before there are threads. */
POOL__RARE static int pool__set_room(pool__queue *queue, size_t room) {
    pool__entry *entries = room <= INT32_MAX
        ? pool__new_array(queue, room, sizeof *entries, _Alignof(pool__entry))
        : NULL;
    pool_task *cells =
        entries ? pool__new_array(queue, room, sizeof *cells, _Alignof(pool_task)) : NULL;
    if (!cells) {
        pool__free_array(queue, entries, room * sizeof *entries);
        return ENOMEM;
    }
    queue->cells_touched = pool__length(queue);
    for (uint32_t i = 0; i < queue->cells_touched; i++) {
        entries[i] = queue->entries[i];
        if (!entries[i].future)
            pool__copy_task(&cells[i], &queue->cells[entries[i].cell]);
        entries[i].cell = i;
    }
    pool__close_queue(queue);
    queue->entries = entries;
    queue->cells = cells;
    queue->room = room;
    return 0;
}

#if POOL__HAS_CAPACITY
static int pool__open_queue(pool__queue *queue, void *context, size_t capacity) {
    queue->context = context;
    return pool__set_room(queue, capacity);
}

/* Called with the pool's lock. */
static bool pool__is_shorter(pool__queue *queue, size_t limit) {
    return pool__length(queue) < limit;
}

static int pool__reserve_slot(pool__queue *queue) {
    (void)queue; /* there is one for every place */
    return 0;
}
#else
enum { POOL__LEAST_ROOM = 64 };

static void pool__open_queue(pool__queue *queue, void *context) {
    queue->context = context;
}

/* Called with the pool's lock. Takers halve the room only when it is mostly free, so a few slots
 * that are free now stay so. */
static int pool__reserve_slot(pool__queue *queue) {
    int error = 0;
    if (queue->slots_reserved == 0) {
        pool__acquire(&queue->take_lock);
        if (queue->room - pool__length(queue) < POOL__LEAST_ROOM / 4)
            error = pool__set_room(queue, queue->room > 0 ? 2 * queue->room : POOL__LEAST_ROOM);
        pool__release(&queue->take_lock);
        queue->slots_reserved = error ? 0 : POOL__LEAST_ROOM / 4;
    }
    queue->slots_reserved -= !error;
    return error;
}
#endif

static bool pool__outranks(const pool__entry *one, const pool__entry *other) {
    if (one->priority != other->priority)
        return one->priority > other->priority;
    return one->arrival < other->arrival;
}

static void pool__set_entry(pool__queue *queue, size_t index, const pool__entry *entry) {
    queue->entries[index] = *entry;
    if (entry->future)
        entry->future->position = index + 1;
}

/* Moves the gap up or down to where the entry belongs, in a heap of the given length. */
static void pool__fill_gap(
    pool__queue *queue, size_t gap, const pool__entry *entry, size_t length) {
    const pool__entry *entries = queue->entries;
    for (; gap > 0 && pool__outranks(entry, &entries[(gap - 1) / 2]); gap = (gap - 1) / 2)
        pool__set_entry(queue, gap, &entries[(gap - 1) / 2]);
    for (size_t child = 2 * gap + 1; child < length; gap = child, child = 2 * gap + 1) {
        if (child + 1 < length && pool__outranks(&entries[child + 1], &entries[child]))
            child++;
        if (!pool__outranks(&entries[child], entry))
            break;
        pool__set_entry(queue, gap, &entries[child]);
    }
    pool__set_entry(queue, gap, entry);
}

/* Called with the pool's lock, after pool__reserve_slot. */
static void pool__push(pool__queue *queue, const pool__job *job) {
    pool__acquire(&queue->take_lock);
    size_t last = atomic_fetch_add(&queue->length, 1);
    size_t cell = last < queue->cells_touched ? queue->entries[last].cell : queue->cells_touched++;
    if (!job->future)
        pool__copy_task(&queue->cells[cell], job->task);
    pool__entry entry = {job->task->priority, (uint32_t)cell, queue->arrivals++, job->future};
    pool__fill_gap(queue, last, &entry, last + 1);
    pool__release(&queue->take_lock);
}

/* The rest is called with the take lock. */

static void pool__delete(pool__queue *queue, size_t index) {
    POOL__ASSERT_HELD(&queue->take_lock);
    pool__entry deleted = queue->entries[index];
    if (deleted.future)
        deleted.future->position = 0;
    size_t length = atomic_fetch_sub(&queue->length, 1) - 1;
    if (index < length)
        pool__fill_gap(queue, index, &queue->entries[length], length);
    queue->entries[length].cell = deleted.cell;
#if !POOL__HAS_CAPACITY
    if (queue->room > POOL__LEAST_ROOM && length <= queue->room / 4)
        pool__set_room(queue, queue->room / 2); /* if that fails, the larger one still serves */
#endif
}

/* A job with no future is copied to the buffer. */
static bool pool__pop(pool__queue *queue, pool__job *job, pool_task *buffer) {
    if (pool__length(queue) == 0)
        return false;
    const pool__entry *first = queue->entries;
    *job = first->future ? pool__job_of(first->future) : (pool__job){.task = buffer};
    if (!first->future)
        pool__copy_task(buffer, &queue->cells[first->cell]);
    pool__delete(queue, 0);
    return true;
}

#if POOL__HAS_METRICS
static const pool_task *pool__first_task(pool__queue *queue) {
    if (pool__length(queue) == 0)
        return NULL;
    const pool__entry *first = queue->entries;
    return first->future ? &first->future->task : &queue->cells[first->cell];
}
#endif

static bool pool__remove(pool__queue *queue, pool_future *future) {
    if (future->position == 0)
        return false;
    pool__delete(queue, future->position - 1);
    return true;
}

//> into future fields
size_t position; /* in the heap, from 1, while queued; guarded by the take lock */
