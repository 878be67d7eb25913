//> The data of a priority queue.

typedef struct pool__entry {
    int priority;
    uint64_t arrival; /* breaks ties */
    pool__job job;
} pool__entry;

/* A binary heap, guarded by its own lock so that a worker needs no other to take from it. */
typedef struct pool__queue {
    _Alignas(POOL__CACHE_LINE) pool__mutex take_lock;
    atomic_size_t length; /* also read without the lock */
    pool__entry *entries;
    uint64_t arrivals;
    //> insert take end
} pool__queue;

static void pool__close_queue(pool__queue *queue) {
    free(queue->entries);
}

//> into future fields
size_t position; /* in the heap, from 1, while queued; guarded by the take lock */
