//> Starting a worker's thread, when there is no start hook to wait for.

/* Called without the lock. */
static int pool__spawn(pool__worker *worker) {
    pool__thread thread; /* the worker leaves its own id behind when it exits */
    return pool__start_thread(&thread, &worker->frame.executor->heritage, POOL__STACK_SIZE, worker);
}
