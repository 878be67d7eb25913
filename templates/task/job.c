//> Tasks and jobs

/* A task on its way through the pool, with what it has gathered there and gives up at its end. */
typedef struct pool__job {
    pool_task *task;
    pool_future *future; /* may be NULL; else the task is its own */
    /* On its way in. */
    bool has_hold; /* its submitter keeps the pool from being idle, and must apply the wake rule */
    bool is_cleared; /* under the pool's lock, so it ignores any detour */
    //> insert job fields
} pool__job;

/* Answers beside the errno values. */
enum {
    POOL__FULL = -1, /* the pool has no room for the job */
#if POOL__HAS_LANES
    POOL__LANE_FULL = -2, /* its lane has none */
#endif
    POOL__DETOUR = -3 /* the pool has shut down or lacks a worker: ask again under its lock */
};

static bool pool__is_valid(const pool_task *task) {
#if POOL__HAS_GROUPS
    if ((uintptr_t)task->group == POOL__CLASH)
        return false;
#endif
#if POOL__HAS_LANES
    if ((uintptr_t)task->lane == POOL__CLASH)
        return false;
#endif
    return (unsigned)task->kind < POOL__KINDS;
}

#define POOL__SIZE_WITH(name) (offsetof(pool_task, args) + sizeof(((pool_task *)0)->args.name))

/* How much of a pool_task each kind uses. */
static const size_t pool__task_sizes[POOL__KINDS] = {
    //> insert task sizes
};

/* A task is copied in the pieces that its caller has just written: a wider load would wait for
 * them. This is where the last piece starts, and how long it is. */
enum { POOL__TASK_BODY = offsetof(pool_task, priority) + sizeof(int) };

static size_t pool__body_size(pool_kind kind) {
    bool varies = sizeof(pool_task) > POOL__CACHE_LINE && (unsigned)kind < POOL__KINDS;
    return (varies ? pool__task_sizes[kind] : sizeof(pool_task)) - POOL__TASK_BODY;
}

static void pool__copy_task(pool_task *to, const pool_task *from) {
    to->kind = from->kind;
    to->priority = from->priority;
    memcpy((char *)to + POOL__TASK_BODY, (const char *)from + POOL__TASK_BODY,
        pool__body_size(from->kind));
}
