//> A worker's life, around the loop that provides pool__work.

/* The entry point of a worker's thread. */
static void *pool__worker_main(void *argument) {
    pool__worker *worker = argument;
    pool_executor *self = worker->frame.executor;
    pool__set_up_thread(&self->heritage, worker->index + 1);
    pool__innermost = &worker->frame;
    //> insert thread started

    pool__lock(self);
    self->starting--;
    pool__wake_all(self, &self->awaiting_start);
    //> insert worker ready
    pool__work(self, worker);
    self->workers--;
    worker->frame.future = NULL;
    //> insert thread stopping
    pool__innermost = NULL;
    worker->seated = false;
    //> insert seat freed

    /* Each thread joins the one that exited before it, so at most one is left for pool_destroy. */
    bool must_join = self->has_exited;
    pthread_t previous = self->last_exited;
    self->has_exited = true;
    self->last_exited = pthread_self();
    pool__review(self);
    pool__unlock(self);
    if (must_join)
        pthread_join(previous, NULL);
    return NULL;
}
