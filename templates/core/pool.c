//> The pool and its workers, as data

/* While a thread runs user code for a pool, a frame says so. */
typedef struct pool__frame {
    pool_executor *executor;
    struct pool__worker *worker; /* NULL unless this thread is a worker of `executor` */
    pool_future *future; /* whose stop flag applies; may be NULL */
    struct pool__frame *outer;
#if POOL__HAS_HELD_JOBS
    pool_future *ending; /* whose end runs this drop function, or those within; may be NULL */
#endif
} pool__frame;

/* A seat for one thread at a time. Seats are made on demand and last as long as the pool. */
typedef struct pool__worker {
    /* Its thread's own, but that pool__assign fills them for one that is starting or idle. */
    _Alignas(POOL__CACHE_LINE) pool__frame frame;
    pool__job job; /* what it runs or last ran; the task is NULL while it sleeps */
    pool_task task; /* that of a job with no future */
#if POOL__HAS_RECORDS
    pool_future record;
#endif
    //> insert worker fields

    /* Set once. */
    unsigned index;
    struct pool__worker *next; /* among all seats */

    /* Guarded by the pool's lock. */
    struct pool__worker *left, *right; /* in the heap of free seats */
    struct pool__worker *next_to_reap;
    bool is_seated;
    bool is_to_reap; /* it is on the pool's list of seats to reap */
    bool has_last_thread; /* one that has left this seat, and that no one has set out to join */
    pool__thread last_thread;
} pool__worker;

/* Phases only advance. */
enum {
    POOL__OPEN,
    POOL__CLOSED, /* shut down, but something is still to end */
#if POOL__HAS_ON_TERMINATED
    POOL__TERMINATING, /* on_terminated is running */
#endif
    POOL__TERMINATED
};

struct pool_executor {
    /* Rarely written, and then under the lock. The atomic ones are also read without it. */
    atomic_int phase;
    atomic_bool stopping; /* pool_shutdown_now was called */
    unsigned core_size, max_size;
#if POOL__HAS_CAPACITY
    size_t capacity;
#endif
    int64_t keep_alive;
    uint64_t stack_size;
    const char *thread_name;
    void *context;
    _Atomic(pool__worker *) seats; /* the newest first */
    //> insert settled fields

    _Alignas(POOL__CACHE_LINE) pool__mutex lock;
    /* Guarded by the lock, unless a field says otherwise. */
    pool__link *waking; /* waiters to unpark as soon as the lock is free */
    uint64_t accepted;
    unsigned workers; /* includes those that are starting */
    unsigned starting;
    unsigned busy; /* workers at work, and other threads that run or drop the pool's tasks */
    unsigned visitors; /* calls that have let go of the lock and will take it again */
    pool__list idle; /* workers, the most recently idle first */
    uint64_t completed, failed; /* apart from what workers tally in their seats */
    pool__list awaiting_idle;
    //> insert fields
    uint64_t dropped, rejected;
    unsigned peak_workers;
    pool__list awaiting_start, awaiting_end;
    pool__list sleepers; /* in pool_sleep */
    pool__worker *free_seats; /* a heap, the lowest index first */
    pool__worker *to_reap; /* seats that may have a last thread */
    bool has_reaper; /* an exiting thread is joining those */
    pool__heritage heritage;
};

/* From here on, a function that takes the pool is called with its lock held and returns with it
 * held, unless it is public or says otherwise. Those that let go of it in between say so. */
