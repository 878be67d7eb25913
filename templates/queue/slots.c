//> The slots of a first-in, first-out queue

/* As small as a task. A future, or the hole that a cancelled one leaves, is marked by a kind that
 * no task has. */
typedef union pool__slot {
    pool_task task;
    struct {
        pool_kind kind; /* POOL__KINDS */
        pool_future *future; /* NULL: a hole */
    } marked;
} pool__slot;

static bool pool__is_marked(const pool__slot *slot) {
    return slot->marked.kind == (pool_kind)POOL__KINDS;
}

static bool pool__is_hole(const pool__slot *slot) {
    return pool__is_marked(slot) && !slot->marked.future;
}

static inline void pool__fill_slot(pool__slot *slot, const pool__job *job) {
    if (job->future) {
        slot->marked.kind = (pool_kind)POOL__KINDS;
        slot->marked.future = job->future;
        job->future->slot = slot;
    } else {
        pool__copy_task(&slot->task, job->task);
    }
}

static pool__job pool__job_in(pool__slot *slot) {
    return pool__is_marked(slot) ? pool__job_of(slot->marked.future)
                                 : (pool__job){.task = &slot->task};
}

/* A queue has at most one hole for every so many jobs. */
enum { POOL__JOBS_PER_HOLE = 4 };

#if POOL__HAS_CAPACITY
/* 16 KiB, but not much more than the capacity. */
enum {
    POOL__SLOTS_THAT_FIT = (size_t)16 * 1024 / sizeof(pool__slot) + 1,
    POOL__CHUNK_SLOTS =
        POOL__SLOTS_THAT_FIT < POOL__CAPACITY + 64 ? POOL__SLOTS_THAT_FIT : POOL__CAPACITY + 64
};
#else
enum { POOL__CHUNK_SLOTS = (size_t)255 * 1024 / sizeof(pool__slot) + 1 };
#endif

typedef struct pool__chunk {
    pool__slot slots[POOL__CHUNK_SLOTS];
    struct pool__chunk *next; /* published, like a slot, by `puts` */
} pool__chunk;

//> into future fields
union pool__slot *slot; /* while queued; guarded by the take lock */
