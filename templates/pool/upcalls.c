//> What is called before it is defined

/* Whoever makes work needs these of the workers. None is called with a lock. */

/* The wake rule's first step, for a thread that has made work ready. */
static void pool__serve(pool_executor *self);
/* Serves, and gives up a hold. The pool may be gone once it returns. */
static void pool__end_hold(pool_executor *self);
/* Starts a worker for work that waits, if the pool still lacks one. */
static void pool__add_worker(pool_executor *self);
/* Ends a job that has been taken out of its list, for a thread that has a hold. */
static void pool__drop(pool_executor *self, pool__job *job);
static void pool__drop_future(pool_executor *self, pool_future *future);
#if POOL__HAS_GROUPS
/* Drops the jobs that no worker will take. */
static void pool__drop_stranded(pool_executor *self);
#endif

/* These are the sources', and may be called with any lock that comes before theirs. */

/* About how many workers could be used at once. It is at least 1 if any work was published before
 * the call, and is still there. It takes no lock. */
static size_t pool__demand(pool_executor *self);
static size_t pool__ready_jobs(pool_executor *self, size_t enough);
/* Takes the future's job out of wherever it waits. Returns false if it is too late. */
static bool pool__withdraw(pool_executor *self, pool_future *future);
/* Whether some task is ready that no searcher is about to take. A hint, which takes no lock. */
static bool pool__is_task_waiting(pool_executor *self);
static size_t pool__queued(pool_executor *self);
