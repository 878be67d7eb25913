//> The locks of groups and lanes

/* A group or lane may be freed as soon as it is empty, so its lock is not in it. It has the stripe
 * that its address picks. There are enough for each worker to have a few. */
typedef struct pool__stripe {
    _Alignas(POOL__CACHE_LINE) pool__mutex lock;
    atomic_size_t waiting; /* jobs that its gates hold; written under the lock */
#if POOL__HAS_LANES
    pool__list lanes; /* that have such jobs */
    pool__list waiters; /* on those or its other lanes, for a shutdown to wake */
#endif
} pool__stripe;

enum { POOL__FEWEST_STRIPES = 8, POOL__MOST_STRIPES = 1024, POOL__STRIPES_PER_WORKER = 4 };

/* NULL if there is no memory. */
static pool__stripe *pool__open_stripes(pool_executor *self) {
    self->stripe_count = POOL__FEWEST_STRIPES;
    while (self->stripe_count < POOL__STRIPES_PER_WORKER * self->core_size &&
        self->stripe_count < POOL__MOST_STRIPES)
        self->stripe_count *= 2;
    size_t size = self->stripe_count * sizeof(pool__stripe);
    return pool__zeroed(POOL__NEW(self->context, self->stripe_count, pool__stripe), size);
}

static void pool__close_stripes(pool_executor *self, pool__stripe *stripes) {
    pool__deallocate(self->context, stripes, self->stripe_count * sizeof *stripes);
}

static pool__stripe *pool__stripe_of(
    const pool_executor *self, pool__stripe *stripes, const void *gate) {
    uint64_t hash = (uint64_t)(uintptr_t)gate * UINT64_C(0x9E3779B97F4A7C15);
    hash = (hash ^ hash >> 29) * UINT64_C(0xBF58476D1CE4E5B9);
    return &stripes[hash >> 40 & (self->stripe_count - 1)];
}

/* Called with its lock. Those who read without that want only a count for the stats. */
static void pool__count_waiting(pool__stripe *stripe, int change) {
    size_t waiting = atomic_load_explicit(&stripe->waiting, memory_order_relaxed);
    atomic_store_explicit(&stripe->waiting, waiting + (size_t)change, memory_order_relaxed);
}

static size_t pool__waiting_in(const pool_executor *self, const pool__stripe *stripes) {
    size_t waiting = 0;
    for (unsigned i = 0; i < self->stripe_count; i++)
        waiting += stripes[i].waiting;
    return waiting;
}

//> into settled fields
unsigned stripe_count;
