//> The settings, from the spec and the options

typedef struct pool__sizes {
    unsigned core, max;
} pool__sizes;

static unsigned pool__size_for(unsigned given, unsigned in_spec, unsigned factor) {
    uint64_t scaled = (uint64_t)in_spec * factor;
    return given ? given : scaled < POOL__MOST_WORKERS ? (unsigned)scaled : POOL__MOST_WORKERS;
}

/* As if the spec gave each number. A maximum that the preset fixes is not taken. */
static pool__sizes pool__sizes_for(const pool_options *options) {
#if POOL__HAS_PER_CPU
    unsigned cpus = options->cpus ? options->cpus : pool__cpus();
#else
    unsigned cpus = 1;
#endif
    unsigned given_max = POOL__MAX_IS_FIXED ? 0 : options->max_size;
    pool__sizes sizes = {
        pool__size_for(options->core_size, POOL__CORE_SIZE, POOL__CORE_IS_PER_CPU ? cpus : 1),
        pool__size_for(given_max, POOL__MAX_SIZE, POOL__MAX_IS_PER_CPU ? cpus : 1)};
    if (POOL__MAX_FOLLOWS_CORE && !given_max)
        sizes.max = sizes.core > 0 ? sizes.core : 1;
    /* Where the two cross, a size that depends on the CPUs yields. */
    if (sizes.core > sizes.max && POOL__CORE_IS_PER_CPU && !options->core_size)
        sizes.core = sizes.max;
    if (sizes.core > sizes.max && POOL__MAX_IS_PER_CPU && !given_max)
        sizes.max = sizes.core;
    return sizes;
}

static bool pool__are_legal(const pool_options *options, pool__sizes sizes) {
    const char *name = options->thread_name;
    /* No number is the same as "cpus" on every machine. */
    if (POOL__MAX_IS_FIXED && POOL__MAX_IS_PER_CPU && options->max_size && !options->core_size)
        return false;
    return sizes.core <= sizes.max && sizes.max <= POOL__MOST_WORKERS &&
        (!POOL__CORE_IS_FIXED || sizes.core == POOL__CORE_SIZE) &&
        (options->max_size == 0 || options->max_size == sizes.max) &&
        (options->capacity <= POOL__MOST_CAPACITY ||
            (POOL__QUEUE_IS_OPTIONAL && options->capacity == POOL_NO_QUEUE)) &&
        options->keep_alive >= 0 &&
        (uint64_t)options->stack_size / 2 + options->stack_size % 2 <= POOL__MOST_STACK / 2 &&
        (!name || (name[0] && memchr(name, '\0', POOL__LONGEST_NAME + 1) && pool__is_utf8(name)));
}

static void pool__configure(pool_executor *self, const pool_options *options, pool__sizes sizes) {
    self->context = options->context;
    self->core_size = sizes.core;
    self->max_size = sizes.max;
#if POOL__HAS_CAPACITY
    if (options->capacity != POOL_NO_QUEUE)
        self->capacity = options->capacity ? options->capacity : POOL__CAPACITY;
#endif
    self->keep_alive = options->keep_alive ? options->keep_alive : POOL__KEEP_ALIVE;
    self->stack_size = options->stack_size ? options->stack_size : POOL__STACK_SIZE;
    const char *name = options->thread_name ? options->thread_name : POOL__THREAD_NAME;
    self->thread_name = memcpy(self->own_thread_name, name, strlen(name) + 1);
}

//> into locked fields
char own_thread_name[POOL__LONGEST_NAME + 1];
