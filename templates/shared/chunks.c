//> Storage for an unbounded first-in, first-out queue: a list of chunks.

enum { POOL__CHUNK_SLOTS = (size_t)255 * 1024 / sizeof(pool__slot) + 1 };

/* Mapped, since malloc would keep the memory of a burst. */
typedef struct pool__chunk {
    pool__slot slots[POOL__CHUNK_SLOTS];
    struct pool__chunk *next; /* published, like a slot, by `puts` */
} pool__chunk;

static pool__chunk *pool__map_chunk(void) {
    return pool__map_pages(sizeof(pool__chunk));
}

static void pool__unmap_chunk(pool__chunk *chunk) {
    if (chunk)
        pool__unmap_pages(chunk, sizeof *chunk);
}

static int pool__open_queue(pool__queue *queue) {
    queue->back_chunk = queue->front_chunk = pool__map_chunk();
    if (!queue->back_chunk)
        return ENOMEM;
    queue->back = queue->front = queue->back_chunk->slots;
    return 0;
}

/* An empty queue has one chunk, and perhaps a spare. */
static void pool__close_queue(pool__queue *queue) {
    pool__unmap_chunk(queue->front_chunk);
    pool__unmap_chunk(atomic_load(&queue->spare));
}

POOL__RARE static int pool__add_chunk(pool__queue *queue) {
    pool__chunk *chunk = atomic_exchange(&queue->spare, NULL);
    if (!chunk)
        chunk = pool__map_chunk();
    if (!chunk)
        return ENOMEM;
    queue->back_chunk->next = chunk;
    queue->back_chunk = chunk;
    queue->back = chunk->slots;
    return 0;
}

POOL__RARE static void pool__shed_chunk(pool__queue *queue) {
    pool__chunk *used = queue->front_chunk;
    queue->front_chunk = used->next;
    queue->front = used->next->slots;
    pool__unmap_chunk(atomic_exchange(&queue->spare, used));
}

/* Makes `back` a free slot. */
static int pool__reach_back(pool__queue *queue, size_t puts) {
    (void)puts;
    ptrdiff_t room = queue->back_chunk->slots + POOL__CHUNK_SLOTS - queue->back;
    if (room > POOL__LOOK_AHEAD)
        pool__prefetch_to_write(queue->back + POOL__LOOK_AHEAD);
    return room == 0 ? pool__add_chunk(queue) : 0;
}

/* Makes `front` the first slot of a queue that is not empty. */
static pool__slot *pool__reach_front(pool__queue *queue) {
    if (queue->front == queue->front_chunk->slots + POOL__CHUNK_SLOTS)
        pool__shed_chunk(queue);
    return queue->front;
}

//> into put end
struct pool__chunk *back_chunk;
_Atomic(struct pool__chunk *) spare; /* exchanged by both ends */

//> into take end
struct pool__chunk *front_chunk;
