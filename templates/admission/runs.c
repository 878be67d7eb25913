//> A run of tasks, for one claim

/* Short, since a worker waits for each slot that is claimed but not yet filled. */
enum { POOL__LONGEST_RUN = 32 };

/* For a thread with a visit. Accepts some of the first tasks, and returns how many. With 0, the
 * first must take the usual way in. */
static size_t pool__enqueue_run(pool_executor *self, const pool_task *tasks, size_t most) {
    pool__ring *ring = &self->queue;
    uint64_t tail = ring->tail;
    size_t count = 0;
    while (count < most && count < POOL__LONGEST_RUN && count < pool__tickets_left(tail) &&
        pool__is_valid(&tasks[count]))
        count++;
    pool__spot spot = {ring->back, pool__head_of(tail)};
    if (count == 0 || (tail & POOL__TAIL_DETOUR) ||
        !atomic_compare_exchange_strong(&ring->tail, &tail, tail + count))
        return 0;
    for (size_t i = 0; i < count; i++, spot.ticket += POOL__TICKET)
        pool__fill_slot(ring, spot, &(pool__job){.task = pool__without_const(&tasks[i])});
    pool__serve(self);
    return count;
}
