//> Tasks and jobs

/* A task on its way through the pool. All that the pool knows of it is in one of these two, so a
 * queue that keeps them loses nothing. */
typedef struct pool__job {
    pool_task *task; /* the future's, if there is one */
    pool_future *future; /* may be NULL */
} pool__job;

static pool__job pool__job_of(pool_future *future) {
    return (pool__job){&future->task, future};
}

/* An answer beside the errno values: the pool has no room for the job. */
enum { POOL__FULL = -1 };
#if POOL__HAS_LANES
enum { POOL__LANE_FULL = -2 }; /* nor has its lane */
#endif

static bool pool__is_valid(const pool_task *task) {
    return (unsigned)task->kind < POOL__KINDS;
}

#if POOL__HAS_GROUPS && POOL__HAS_LANES
static bool pool__has_ties(const pool_task *task) {
    return task->group || task->lane;
}
#elif POOL__HAS_GROUPS
static bool pool__has_ties(const pool_task *task) {
    return task->group;
}
#elif POOL__HAS_LANES
static bool pool__has_ties(const pool_task *task) {
    return task->lane;
}
#endif

#define POOL__SIZE_WITH(name) (offsetof(pool_task, args) + sizeof(((pool_task *)0)->args.name))

/* How much of a pool_task each kind uses. */
static const size_t pool__task_sizes[POOL__KINDS] = {
    //> insert task sizes
};

static void pool__copy_task(pool_task *to, const pool_task *from) {
    if (sizeof *to > POOL__CACHE_LINE && pool__is_valid(from)) {
        memcpy(to, from, pool__task_sizes[from->kind]);
        return;
    }
    /* In the pieces that the caller has just written: a wider load would wait for them. */
    const size_t rest = offsetof(pool_task, priority) + sizeof to->priority;
    to->kind = from->kind;
    to->priority = from->priority;
    memcpy((char *)to + rest, (const char *)from + rest, sizeof *to - rest);
}
