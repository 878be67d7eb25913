//> The start hook, and the wait for its verdict. Provides pool__spawn.

/* On the starter's stack. */
typedef struct pool__verdict {
    pool__parker given;
    bool started;
} pool__verdict;

/* Called without the lock. */
static int pool__spawn(pool__worker *worker) {
    pool__verdict verdict = {.started = false};
    pool__open_parker(&verdict.given);
    worker->verdict = &verdict;
    pool__thread thread;
    int error = pool__start_thread(&thread, &worker->frame.executor->heritage, POOL__STACK_SIZE, worker);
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
static bool pool__give_verdict(pool_executor *self, pool__worker *worker) {
    pool__verdict *verdict = worker->verdict;
    bool started = verdict->started = pool__on_thread_start(self) == 0;
    worker->verdict = NULL;
    pool__unpark(&verdict->given);
    return started;
}

//> into worker fields
struct pool__verdict *verdict; /* set while on_thread_start runs */
