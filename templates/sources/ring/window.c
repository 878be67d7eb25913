//> Shutting a ring's window

/* Whoever holds the lock may shut the window. No ticket is drawn then, so every slot from the head
 * on is that thread's to read and move. All here is called with the lock. */

/* Returns the head. pool__reopen must follow. */
POOL__OUT_OF_LINE static uint64_t pool__shut_window(pool__ring *ring) {
    POOL__ASSERT_HELD(&ring->lock);
    uint64_t window = ring->window;
    uint64_t head = 0;
    do
        head = pool__head_of(window);
    while (!atomic_compare_exchange_weak(
        &ring->window, &window, pool__window_of(head, head) | POOL__GUARDED));
    return head;
}

/* One that is not stamped yet is none. Holes are made under the lock, so the load orders nothing.
 */
static bool pool__is_hole(pool__spot spot) {
    return atomic_load_explicit(&pool__slot_at(spot)->stamp, memory_order_relaxed) ==
        2 * POOL__HOLE + spot.chunk->parity;
}

/* Moves `front` up to the head. */
static pool__spot pool__move_front(pool__ring *ring, uint64_t head) {
    //> NOLINTNEXTLINE(clang-analyzer-core.NullDereference): no marks do not mean no pool
    pool__chunk *front = ring->front;
    while (front != ring->back && pool__distance(front->end, head) >= 0)
        pool__set_front(ring, front = front->next);
    return (pool__spot){front, head};
}

/* The same, and moves the head over holes. */
static pool__spot pool__seek_job(pool__ring *ring, uint64_t head) {
#if POOL__HAS_FUTURES
    for (; ring->holes > 0 && pool__is_hole(pool__move_front(ring, head)); ring->holes--)
        head += POOL__TICKET;
#endif
    return pool__move_front(ring, head);
}

/* With an empty window. One that is not guarded may be followed by one that a taker worked out long
 * ago: but if the head is where it was and there are no holes, nothing has changed. */
static void pool__reopen(pool__ring *ring, uint64_t head) {
    head = pool__seek_job(ring, head).ticket;
    bool is_guarded = ring->holes > 0 || ring->is_stopped;
    ring->window = pool__window_of(head, head) | (is_guarded ? POOL__GUARDED : 0);
    pool__recycle_chunks(ring);
}
