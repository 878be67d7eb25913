//> What a call waits for

typedef enum pool__awaitable {
    POOL__NO_JOB, /* room, a fork or a loop, for which it runs nothing */
    POOL__A_FUTURE,
    POOL__AN_INVOKE, /* the same, but a job that it gives up on is its caller's again */
    POOL__A_RACE,
    POOL__A_GROUP,
    POOL__A_LANE,
    POOL__A_LANE_POST,
    POOL__A_POST
} pool__awaitable;

/* A call's wait for tasks of the pool. The caller sets `kind` and `subject`. */
typedef struct pool__awaited {
    pool__watch watch; /* among the stuck */
    pool__awaitable kind;
    void *subject;
    bool has_given_up; /* so the call gives EDEADLK */

    /* Guarded by the pool's lock while its thread is stuck. */
    bool is_worker;
    bool is_eager; /* it takes a job that is awaited itself, with no lock of the pool */
    bool is_stalled; /* it takes any that it needs, since no worker will come */
    bool must_give_up; /* on `job`, which it may not run */
    pool__job job; /* taken out for it; the task is NULL if there is none */
    pool_task buffer;
    pool__marks marks;
    unsigned badge; /* 0 unless its thread has a turn on a lane */
    int64_t alarm; /* when a timer that it needs is due */
    uint64_t descent; /* its last search for ancestors */
} pool__awaited;

static pool__awaited *pool__awaited_at(pool__link *link) {
    return (pool__awaited *)link; /* its first member */
}

/* A function named pool__find_ takes out a job that the wait needs, if there is one. Unless the
 * wait may take any, that is only one that can never get its turn. */
static bool pool__find_for_future(pool_executor *self, pool__awaited *awaited, pool_future *future);

static bool pool__may_take(const pool__awaited *awaited) {
    return awaited->is_stalled || awaited->is_eager;
}

static bool pool__keep_found(pool__awaited *awaited, pool_future *future) {
    if (future)
        awaited->job = pool__job_of(future);
    return future;
}
