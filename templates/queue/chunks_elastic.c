//> The chunks of an unbounded queue

/* They come and go with the backlog, but for one spare. */
typedef struct pool__chunks {
    _Atomic(pool__chunk *) spare; /* exchanged by both ends */
    void *context;
} pool__chunks;

/* May return NULL. */
static pool__chunk *pool__get_chunk(pool__chunks *chunks) {
    pool__chunk *chunk = atomic_exchange(&chunks->spare, NULL);
    return chunk ? chunk : pool__allocate_for_burst(chunks->context, sizeof *chunk);
}

static void pool__return_chunk(pool__chunks *chunks, pool__chunk *chunk) {
    pool__deallocate_burst(chunks->context, atomic_exchange(&chunks->spare, chunk), sizeof *chunk);
}

static void pool__close_chunks(pool__chunks *chunks) {
    pool__return_chunk(chunks, NULL);
}
