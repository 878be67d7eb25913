//> Reductions

/* Each piece leaves its result in an array, which the caller folds from left to right. If that
 * would be too large, the pieces run in batches, and the total so far stands first in the array.
 * The order is the same either way. */
enum { POOL__RESULTS_ON_STACK = 8192, POOL__RESULTS_ON_HEAP = 16 << 20 }; /* bytes */
enum { POOL__BATCH_PER_THREAD = 4 }; /* pieces, at least */

/* Out of line, so that other loops do not have its array on their stack. */
POOL__OUT_OF_LINE static int pool__run_reduction(
    pool_executor *self, pool__loop *loop, uint64_t count, bool is_proven) {
    _Alignas(POOL__CACHE_LINE) _Alignas(pool_future) char on_stack[POOL__RESULTS_ON_STACK];
    size_t size = loop->result_size, batch = POOL__RESULTS_ON_HEAP / size;
    batch = (size_t)pool__clamp(batch, (uint64_t)POOL__BATCH_PER_THREAD * loop->threads, SIZE_MAX);
    batch = count < batch ? (size_t)count : batch;
    size_t length = batch + (batch < count);
    loop->results = length <= sizeof on_stack / size
        ? on_stack
        : pool__allocate(self->context, length, size, _Alignof(pool_future));
    int error = loop->results ? 0 : ENOMEM;
    for (uint64_t first = 0; !error && first < count; first += batch) {
        batch = count - first < batch ? (size_t)(count - first) : batch;
        loop->first_kept = first - (first > 0);
        error = pool__share_out(self, loop, first, batch, is_proven);
        if (!error)
            pool__reduce(&loop->task, loop->results, batch + (first > 0));
    }
    if (!error && loop->future)
        memcpy(&loop->future->result, loop->results, size);
    if (loop->results != on_stack)
        pool__deallocate(self->context, loop->results, length * size);
    return error;
}
