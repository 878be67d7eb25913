//> The hooks around a worker's life

#if POOL__HAS_ON_THREAD_START
/* On the starter's stack. */
typedef struct pool__start_report {
    pool__parker given;
    bool started;
} pool__start_report;

/* Called without the lock. Waits for on_thread_start. */
static int pool__start_hooked_thread(pool_executor *self, pool__worker *worker) {
    pool__start_report verdict = {.started = false};
    pool__open_parker(&verdict.given);
    worker->verdict = &verdict;
    pool__thread thread;
    int error = pool__start_thread(&thread, &self->heritage, self->stack_size, worker);
    if (!error) {
        pool__park(&verdict.given, POOL_FOREVER);
        if (!verdict.started) {
            pool__join_thread(thread);
            error = EAGAIN;
        }
    }
    pool__close_parker(&verdict.given);
    return error;
}

/* Called without the lock. */
static bool pool__run_start_hook(pool_executor *self, pool__worker *worker) {
    pool__start_report *verdict = worker->verdict;
    bool started = verdict->started = pool__on_thread_start(self) == 0;
    worker->verdict = NULL;
    pool__unpark(&verdict->given);
    return started;
}
#endif

#if POOL__HAS_ON_THREAD_STOP
/* Lets go of the lock. */
static void pool__run_stop_hook(pool_executor *self) {
    self->in_stop_hook++;
    pool__unlock(self);
    pool__on_thread_stop(self);
    pool__lock(self);
    self->in_stop_hook--;
}
#endif

//> into worker fields
#if POOL__HAS_ON_THREAD_START
struct pool__start_report *verdict; /* set while on_thread_start runs */
#endif

//> into fields
#if POOL__HAS_ON_THREAD_STOP
unsigned in_stop_hook; /* threads in on_thread_stop: no longer workers, but still seated */
#endif
