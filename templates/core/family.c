//> What a family of pools provides

/* Sets up and frees the family's part of the pool. Neither has the lock. A failed pool_create
 * closes what it may not have opened. */
static int pool__open_family(pool_executor *self);
static void pool__close_family(pool_executor *self);

/* Accepts the job and gives it to a worker or a queue, or returns an error or POOL__FULL. May let
 * go of the lock, after which it looks at everything again. */
static int pool__admit(pool_executor *self, const pool__job *job);

/* A worker's loop: runs jobs until the worker should exit. Lets go of the lock. */
static void pool__work(pool_executor *self, pool__worker *worker);

/* How many jobs are in the family's queues. Without the lock it may be stale. */
static size_t pool__queued(pool_executor *self);

/* Whether none is, or is on its way into one. */
static bool pool__is_empty(pool_executor *self);

#if POOL__HAS_QUEUE
/* Take a job out of the queues, so that it will not run: the first, or this one. An evicted job
 * with no future is copied to where its `task` points. */
static bool pool__evict(pool_executor *self, pool__job *job);
static bool pool__withdraw(pool_executor *self, pool_future *future);
#endif

#if POOL__HAS_WORKER_CALLS
/* For work that waits: whether a worker is now on its way to it, and whether one may be started. */
static bool pool__wake_worker(pool_executor *self);
static bool pool__lacks_worker(const pool_executor *self);
#endif

#if POOL__HAS_ON_THREAD_STOP
/* Sees to work that came while on_thread_stop held a seat. May let go of the lock. */
static void pool__replace_worker(pool_executor *self);
#endif

#if POOL__HAS_LIMITED_ROOM
/* Returns false if there is room for the job by now. Else `awaiting_room` will hear of any. */
static bool pool__request_room(pool_executor *self, const pool__job *job);
#endif

#if POOL__HAS_LOOPS
/* Whether a task or fork waits for a worker. Needs no lock, though the answer may be stale. */
static bool pool__has_work(pool_executor *self);
#endif

#if POOL__HAS_METRICS
/* Since when the tasks at the front of its queues have waited, or POOL_FOREVER. */
static int64_t pool__oldest_queued(pool_executor *self);
#endif
