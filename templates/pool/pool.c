//> The pool and its workers, as data

/* While a thread runs user code for a pool, a frame says so. */
typedef struct pool__frame {
    pool_executor *executor;
    struct pool__worker *worker; /* NULL unless this thread is a worker of `executor` */
    pool__job *job; /* whose stop requests apply; may be NULL */
    struct pool__frame *outer;
#if POOL__HAS_LOOPS
    unsigned slot; /* in the loop whose pieces it runs, or 0 */
#endif
#if POOL__HAS_GATES || POOL__HAS_DROP
    pool__job *ending; /* whose end runs this drop function, or those within; may be NULL */
#endif
#if POOL__HAS_LANES
    pool__getter getter;
#endif
    int visits; /* that calls in it have begun */
} pool__frame;

/* What the stats count. Each worker has a set of its own, and all other threads share one. */
typedef enum pool__event {
    POOL__ACCEPTED, /* but for those that the queue or the timers count */
    POOL__COMPLETED,
    POOL__FAILURE,
    POOL__DROP,
    POOL__REJECTION,
#if POOL__HAS_POLICY
    POOL__SATURATION,
#endif
#if POOL__HAS_STEALING
    POOL__THEFT,
#endif
#if POOL__HAS_DEPENDENCIES
    POOL__HELD_BACK, /* until its predecessors have ended */
    POOL__LET_THROUGH,
#endif
    POOL__EVENTS
} pool__event;

/* A seat for one thread at a time. Seats are made on demand and last as long as the pool. */
typedef struct pool__worker {
    /* Its thread's own, but that whoever starts the thread may give it a first job. */
    _Alignas(POOL__CACHE_LINE) pool__frame frame;
    pool__job job; /* what it runs or last ran; the task is NULL while it has none */
    pool_task task; /* that of a job with no future */
    _Atomic uint64_t counts[POOL__EVENTS];
    bool is_busy; /* as the idle word has it */
    bool owes_call; /* it has made work ready, and applies the wake rule once it has its own */
    //> insert worker fields

    /* Set once. */
    unsigned index;
    struct pool__worker *next; /* among all seats */
} pool__worker;

/* Phases only advance. */
enum {
    POOL__OPEN,
    POOL__CLOSED, /* shut down, but some task is still to end */
    POOL__DRAINED, /* the workers are leaving */
    POOL__TERMINATING,
    POOL__TERMINATED
};

/* Which submitters must come to the pool's lock. */
enum {
    POOL__NO_DETOUR,
    POOL__QUEUE_DETOUR, /* those who would queue a task, since the pool is below its core size */
    POOL__FULL_DETOUR /* all: it has shut down, has no worker, or has failed to start one */
};

/* Its own lock is taken before any other. None is held around user code but an allocator. */
#if POOL__HAS_GATES || POOL__HAS_TIMERS
/* Then come a group's, the sheets', the timers', a lane's, and those that guard a single list. */
#endif
struct pool_executor {
    /* Rarely written, and then under the lock. The atomic ones are also read without it. */
    atomic_int phase;
    atomic_bool stopping; /* pool_shutdown_now was called */
    atomic_int detour;
    atomic_uint core_size, max_size;
#if POOL__HAS_CAPACITY
    size_t capacity;
#endif
    _Atomic int64_t keep_alive;
    uint64_t stack_size;
    const char *thread_name;
    void *context;
    _Atomic(pool__worker *) seats; /* the newest first */
    //> insert settled fields

    /* Each on lines of its own, and guarded as its comment says. */
    _Alignas(POOL__CACHE_LINE) _Atomic uint64_t counts[POOL__EVENTS];
    //> insert shared fields

    _Alignas(POOL__CACHE_LINE) pool__mutex lock;
    /* Guarded by the lock, which no task needs on its usual way. */
    //> insert locked fields
    pool__heritage heritage;
};

static bool pool__has_no_queue(const pool_executor *self) {
#if POOL__HAS_OPTIONAL_QUEUE
    return self->capacity == 0;
#else
    return POOL__HANDS_OFF;
#endif
}

/* The worker is this thread, or NULL. Its counts have one writer, whose store pairs with the loads
 * in pool__total. */
static inline void pool__count(pool_executor *self, pool__worker *worker, pool__event event) {
    if (!worker) {
        self->counts[event]++;
        return;
    }
    uint64_t count = atomic_load_explicit(&worker->counts[event], memory_order_relaxed);
    atomic_store_explicit(&worker->counts[event], count + 1, memory_order_release);
}

POOL__OUT_OF_LINE static uint64_t pool__total(pool_executor *self, pool__event event) {
    uint64_t total = self->counts[event];
    for (pool__worker *seat = self->seats; seat; seat = seat->next)
        total += seat->counts[event];
    return total;
}
