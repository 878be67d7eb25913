//> Making a pool

int pool_prestart(pool_executor *self) {
    if (pool__is_inherited(self))
        return ESHUTDOWN;
    pool__begin_visit(self);
    pool__lock(&self->lock);
    int error = 0;
    /* Counted, since with a short keep-alive they may retire as fast as they start. */
    for (unsigned started = 0; !error && started < self->core_size; started++)
        if (self->phase == POOL__OPEN && self->workers < self->core_size)
            error = pool__start(self, NULL, true) ? EAGAIN : 0;
    /* Let them get ready for work, unless this may be the start hook of one of them. */
    while (self->starting + self->spares_arriving > 0 && !pool__own_worker(self))
        pool__wait_on(self, &self->awaiting_start, POOL_FOREVER);
    if (self->phase != POOL__OPEN)
        error = ESHUTDOWN;
    pool__settle_and_unlock(self);
    pool__serve(self); /* a task may have counted on a worker that did not start */
    pool__end_visit(self);
    return error;
}

/* Gets what the pool needs besides threads. */
static int pool__open(pool_executor *self) {
    if (!pool__open_sources(self))
        return ENOMEM;
#if POOL__HAS_TRACE
    if (!pool__open_trace(self))
        return ENOMEM;
#endif
#if POOL__HAS_COMPLETIONS
    if (!pool__open_beacon(&self->beacon))
        return EAGAIN;
#endif
    pool__lock(&self->lock);
    pool__show_staffing(self);
    pool__unlock(&self->lock);
    return 0;
}

static void pool__free(pool_executor *self) {
    pool__close_seats(self);
    pool__close_sources(self);
#if POOL__HAS_TRACE
    pool__close_trace(self);
#endif
#if POOL__HAS_COMPLETIONS
    pool__close_beacon(&self->beacon);
#endif
    pool__deallocate(self->context, self, sizeof *self);
}

/* Inlined, its rare calls would make a compiler take all that follows them for rare too. */
POOL__OUT_OF_LINE int pool_create(pool_executor **pool, const pool_options *options) {
    if (!pool)
        return EINVAL;
    *pool = NULL;
    const pool_options given = options ? *options : (pool_options){.context = NULL};
    pool__sizes sizes = pool__sizes_for(&given);
#if POOL__HAS_CONFIGURABLE
    if (!pool__are_legal(&given, sizes))
        return EINVAL;
#endif
    if (!pool__watch_forks())
        return ENOMEM;
    pool_executor *self = pool__zeroed(POOL__NEW(given.context, 1, pool_executor), sizeof *self);
    if (!self)
        return ENOMEM;
    self->process = pool__process();
    pool__configure(self, &given, sizes);
    pool__capture_heritage(&self->heritage);

    int error = pool__open(self);
    if (error) {
        pool__free(self);
        return error;
    }
#if POOL__HAS_PRESTART
    if (pool_prestart(self) != 0) {
        pool_destroy(self);
        return EAGAIN;
    }
#endif
#if POOL__HAS_ON_TERMINATED
    self->was_created = true;
#endif
    *pool = self;
    return 0;
}

void *pool_context(pool_executor *self) {
    return self->context;
}

//> into declarations
/* Makes a pool, or nothing: EAGAIN, ENOMEM. `options` may be NULL. In the child of a fork(), the
 * parent's pool gives ESHUTDOWN. */
#if POOL__HAS_CONFIGURABLE
/* EINVAL if a spec with these options would be an error. */
#endif
int pool_create(pool_executor **pool, const pool_options *options);

/* Starts all core workers now: EAGAIN, ESHUTDOWN. */
int pool_prestart(pool_executor *pool);

void *pool_context(pool_executor *pool);
