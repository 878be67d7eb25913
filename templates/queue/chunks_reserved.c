//> The chunks of a bounded queue

/* All are made with the pool. Used ones come first, so a queue that stays short touches little
 * memory, whatever its capacity. */
typedef struct pool__chunks {
    _Atomic(pool__chunk *) used; /* a stack: either end pushes, and only the put end pops */
    pool__chunk *all, *untouched;
    size_t count;
    void *context;
} pool__chunks;

static int pool__open_chunks(pool__chunks *chunks, void *context, size_t capacity) {
    /* The jobs and holes, a part of a chunk at each end, and one on its way back. */
    chunks->count = (capacity + capacity / POOL__JOBS_PER_HOLE) / POOL__CHUNK_SLOTS + 3;
    chunks->context = context;
    chunks->all = chunks->untouched = POOL__NEW(context, chunks->count, pool__chunk);
    return chunks->all ? 0 : ENOMEM;
}

static void pool__close_chunks(pool__chunks *chunks) {
    pool__deallocate(chunks->context, chunks->all, chunks->count * sizeof(pool__chunk));
}

static pool__chunk *pool__get_chunk(pool__chunks *chunks) {
    pool__chunk *chunk = atomic_load(&chunks->used);
    while (chunk && !atomic_compare_exchange_weak(&chunks->used, &chunk, chunk->next)) {
    }
    return chunk ? chunk : chunks->untouched++;
}

static void pool__return_chunk(pool__chunks *chunks, pool__chunk *chunk) {
    pool__chunk *top = atomic_load(&chunks->used);
    do
        chunk->next = top;
    while (!atomic_compare_exchange_weak(&chunks->used, &top, chunk));
}
