//> A place in a first-in, first-out queue.

/* As small as a task. A future, or the hole that a cancelled one leaves, is marked by a kind that
 * no task has. */
typedef union pool__slot {
    pool_task task;
    struct {
        pool_kind kind; /* POOL__KINDS */
        pool_future *future; /* NULL: a hole */
    } held;
} pool__slot;

/* A taker has the cache line of a used slot, and each lock waits for the stores before it. So a put
 * asks for the line of the slot this far ahead. */
enum { POOL__LOOK_AHEAD = 512 / sizeof(pool__slot) + 1 };

/* A queue with a lock at each end: the pool's lock for putting, its own for taking. The ends meet
 * only in the two counts, and each rereads the other's only when its last reading is used up. */
typedef struct pool__queue {
    _Alignas(POOL__CACHE_LINE) pool__slot *back;
    //> insert put end
    _Alignas(POOL__CACHE_LINE) atomic_size_t puts; /* on its own line, which takers poll */

    _Alignas(POOL__CACHE_LINE) pool__mutex take_lock;
    atomic_size_t takes;
    size_t puts_seen;
    size_t holes; /* the front is never one */
    pool__slot *front;
    //> insert take end
} pool__queue;

//> into future fields
union pool__slot *slot; /* while queued; guarded by the take lock */
