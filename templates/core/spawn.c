//> Starting a worker's thread, when there is no start hook to wait for.

/* Called without the lock. */
static int pool__spawn(pool__worker *worker) {
    pthread_t thread; /* the worker leaves its own id behind when it exits */
    return pool__start_thread(&thread, worker);
}
