//> The pool and its workers, as data.

/* While a thread runs user code for a pool, a frame says so. */
typedef struct pool__frame {
    pool_executor *executor;
    struct pool__worker *worker; /* NULL unless this thread is a worker of `executor` */
    pool_future *future; /* whose stop flag applies; may be NULL */
    struct pool__frame *outer;
} pool__frame;

/* A seat for one thread at a time. Seats are made on demand and last as long as the pool. */
typedef struct pool__worker {
    _Alignas(POOL__CACHE_LINE) pool__frame frame;
    _Atomic(struct pool__worker *) next; /* the seat with the next index; set once */
    unsigned index;
    bool seated; /* guarded by the pool's lock */
    //> insert worker fields
} pool__worker;

/* Phases only advance. */
enum {
    POOL__OPEN,
    POOL__CLOSED, /* shut down, but something is still to end */
    //> insert phases
    POOL__TERMINATED
};

struct pool_executor {
    /* Rarely written, and then under the lock. The atomic ones are also read without it. */
    atomic_int phase;
    atomic_bool stopping; /* pool_shutdown_now was called */
    unsigned core_size, max_size;
    int64_t keep_alive;
    void *context;
    _Atomic(pool__worker *) seats;
    //> insert settled fields

    _Alignas(POOL__CACHE_LINE) pool__mutex lock;
    /* Guarded by the lock, unless a field says otherwise. */
    unsigned workers; /* includes those that are starting */
    unsigned starting;
    unsigned busy; /* workers at work, and other threads that run or drop the pool's tasks */
    unsigned visitors; /* calls that have let go of the lock and will take it again */
    pool__waiter *waking; /* to unpark as soon as the lock is free */
    pool__waitlist idle; /* workers, the most recently idle first */
    uint64_t accepted;
    //> insert fields
    uint64_t completed, failed; /* apart from what workers tally in their seats */
    uint64_t dropped, rejected;
    unsigned peak_workers;
    pool__waitlist awaiting_start, awaiting_idle, awaiting_end;
    pool__waitlist sleepers; /* in pool_sleep, each with its future as subject */
    bool has_exited;
    pool__thread last_exited; /* joined by the next worker to exit, or by pool_destroy */
    pool__heritage heritage;
};
