//> Sizes that depend on the number of CPUs.

static unsigned pool__scale(unsigned size, unsigned cpus) {
    uint64_t scaled = (uint64_t)size * cpus;
    return scaled < POOL__MOST_WORKERS ? (unsigned)scaled : POOL__MOST_WORKERS;
}

static void pool__scale_sizes(pool_executor *self, const pool_options *options) {
    unsigned cpus = options && options->cpus ? options->cpus : pool__cpus();
    self->core_size = pool__scale(POOL__CORE_SIZE, POOL__CORE_IS_PER_CPU ? cpus : 1);
    self->max_size = pool__scale(POOL__MAX_SIZE, POOL__MAX_IS_PER_CPU ? cpus : 1);
    /* Where the two cross, the plain number holds. */
    if (self->core_size > self->max_size)
        self->core_size = self->max_size = POOL__MAX_IS_PER_CPU ? self->core_size : self->max_size;
}
