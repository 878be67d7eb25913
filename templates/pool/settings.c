//> The settings, from the spec

typedef struct pool__sizes {
    unsigned core, max;
} pool__sizes;

static unsigned pool__scale(unsigned size, unsigned cpus) {
    uint64_t scaled = (uint64_t)size * cpus;
    return scaled < POOL__MOST_WORKERS ? (unsigned)scaled : POOL__MOST_WORKERS;
}

static pool__sizes pool__sizes_for(const pool_options *options) {
#if POOL__HAS_PER_CPU
    unsigned cpus = options->cpus ? options->cpus : pool__cpus();
    pool__sizes sizes = {pool__scale(POOL__CORE_SIZE, POOL__CORE_IS_PER_CPU ? cpus : 1),
        pool__scale(POOL__MAX_SIZE, POOL__MAX_IS_PER_CPU ? cpus : 1)};
    /* Where the two cross, the plain number holds. */
    if (sizes.core > sizes.max && POOL__MAX_IS_PER_CPU)
        sizes.max = sizes.core;
    if (sizes.core > sizes.max && !POOL__MAX_IS_PER_CPU)
        sizes.core = sizes.max;
    return sizes;
#else
    return (pool__sizes){POOL__CORE_SIZE, POOL__MAX_SIZE};
#endif
}

static void pool__configure(pool_executor *self, const pool_options *options, pool__sizes sizes) {
    self->context = options->context;
    self->core_size = sizes.core;
    self->max_size = sizes.max;
#if POOL__HAS_CAPACITY
    self->capacity = POOL__CAPACITY;
#endif
    self->keep_alive = POOL__KEEP_ALIVE;
    self->stack_size = POOL__STACK_SIZE;
    self->thread_name = POOL__THREAD_NAME;
}
