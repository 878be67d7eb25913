//> A worker's life

static inline void pool__perform(pool_executor *self, pool__worker *worker) {
#if POOL__HAS_MAX_WAIT
    pool__note_start(self, worker);
#endif
#if POOL__HAS_GROUPS
    pool__pay_all_but(self, worker, pool__group_of(&worker->job));
#endif
    if (worker->owes_call) {
        worker->owes_call = false;
        pool__serve(self);
    }
#if POOL__HAS_GROUPS
    if (worker->overdue) {
        pool__sweep_on_worker(self, worker);
        return;
    }
#endif
#if POOL__HAS_STEALING
    if (worker->fork) {
        pool__run_loot(worker);
        return;
    }
#endif
#if POOL__HAS_LOOPS
    if (worker->loop) {
        pool__help_with_loop(self, worker);
        return;
    }
#endif
    pool__run_on(self, worker);
}

static inline bool pool__take_another(pool_executor *self, pool__worker *worker) {
#if POOL__HAS_HEIRS
    if (pool__inherit(self, worker))
        return true;
#endif
#if POOL__HAS_FIFO
    bool has_work = !pool__is_one_too_many(self, worker) && pool__take_inline(self, worker);
#else
    bool has_work = pool__take_inline(self, worker);
#endif
#if POOL__HAS_GROUPS
    if (!has_work)
        pool__pay_all_but(self, worker, NULL);
    if (!has_work && self->is_swept)
        pool__drop_stranded(self);
#endif
    return has_work;
}

/* Returns with the pool's lock. */
static void pool__work(pool_executor *self, pool__worker *worker) {
    if (!worker->is_busy && !pool__search(self, worker))
        return;
    do
        pool__perform(self, worker);
    while (pool__take_another(self, worker) || pool__search(self, worker));
}

static bool pool__set_up(pool_executor *self, pool__worker *worker);

/* It waits for its starter at the lock. Out of line, so that its locals leave the stack. */
POOL__OUT_OF_LINE static void pool__take_up_seat(pool_executor *self, const pool__worker *worker) {
    pool__lock(&self->lock);
    const pool__heritage heritage = self->heritage;
    pool__unlock(&self->lock);
    pool__set_up_thread(&heritage, self->thread_name, worker->index + 1);
}

static void pool__arrive_as_spare(pool_executor *self) {
    pool__lock(&self->lock);
    self->idle += POOL__SEARCHER;
    self->spares_arriving--;
    pool__show_staffing(self);
    pool__wake_all(&self->awaiting_start);
    pool__unlock(&self->lock);
}

/* Called with the pool's lock, and gives it up. */
static void pool__depart(pool_executor *self, pool__worker *worker) {
#if POOL__HAS_ON_THREAD_STOP
    self->in_stop_hook++;
    pool__show_staffing(self);
    pool__unlock(&self->lock);
    pool__serve(self);
    pool__on_thread_stop(self);
    pool__lock(&self->lock);
    self->in_stop_hook--;
#endif
    pool__leave(&worker->frame);
    pool__vacate_seat(self, worker);
    pool__show_staffing(self);
    pool__announce_vacancy(self);
    pool__settle_and_unlock(self);
    pool__serve(self); /* pool_destroy joins this thread before it frees the pool */
}

/* The entry point of a worker's thread. */
static void *pool__worker_main(void *argument) {
    pool__worker *worker = argument;
    pool_executor *self = worker->frame.executor;
    pool__take_up_seat(self, worker);
    pool__note_visit(1);
    pool__enter(&worker->frame);
#if POOL__HAS_ON_THREAD_START
    if (!pool__set_up(self, worker)) {
        pool__count_awake(self, -1);
        return NULL;
    }
#endif
#if POOL__HAS_VACANCIES
    pool__join_predecessor(worker);
#endif
    if (worker->is_spare)
        pool__arrive_as_spare(self);
#if POOL__HAS_STEALING
    pool__serving = worker;
#endif
    pool__work(self, worker);
#if POOL__HAS_STEALING
    pool__serving = NULL;
#endif
    pool__depart(self, worker);
    pool__note_visit(-1);
    pool__count_awake(self, -1);
#if POOL__HAS_VACANCIES
    pool__reap(self, worker);
#endif
    return NULL;
}
