//> Counting durations

/* Four buckets to a power of two, so that a bucket's middle is within an eighth of all in it. */
enum { POOL__BUCKETS_PER_DOUBLING = 4, POOL__DURATION_BUCKETS = 248 };

/* A reader may see a run in one field before another. */
typedef struct pool__histogram {
    _Atomic uint64_t total_low, total_high; /* the sum, as two halves that cannot overflow */
    _Atomic uint64_t max;
    _Atomic uint64_t counts[POOL__DURATION_BUCKETS];
} pool__histogram;

typedef struct pool__histograms {
    _Alignas(POOL__CACHE_LINE) pool__histogram wait;
    pool__histogram run;
} pool__histograms;

static unsigned pool__bucket_of(uint64_t duration) {
    if (duration < POOL__BUCKETS_PER_DOUBLING)
        return (unsigned)duration;
    unsigned shift = pool__highest_bit(duration) - 2;
    return shift * POOL__BUCKETS_PER_DOUBLING + (unsigned)(duration >> shift);
}

/* The least duration in a bucket. */
static uint64_t pool__floor_of(unsigned bucket) {
    if (bucket < POOL__BUCKETS_PER_DOUBLING)
        return bucket;
    uint64_t leading = POOL__BUCKETS_PER_DOUBLING + bucket % POOL__BUCKETS_PER_DOUBLING;
    return leading << (bucket / POOL__BUCKETS_PER_DOUBLING - 1);
}

/* The store pairs with a reader's load, so whoever sees a count sees the rest of that run. */
static void pool__add_to(_Atomic uint64_t *field, uint64_t amount, bool is_shared) {
    if (!is_shared)
        atomic_store_explicit(field, atomic_load_explicit(field, memory_order_relaxed) + amount,
            memory_order_release);
    else if (amount > 0)
        atomic_fetch_add(field, amount);
}

static void pool__raise_max(pool__histogram *histogram, uint64_t duration) {
    uint64_t max = histogram->max;
    while (duration > max && !atomic_compare_exchange_weak(&histogram->max, &max, duration)) {
    }
}

/* Unless it is shared, a histogram has one writer at a time. */
static inline void pool__count_duration(pool__histogram *histogram, int64_t span, bool is_shared) {
    uint64_t duration = span > 0 ? (uint64_t)span : 0;
    pool__add_to(&histogram->total_low, duration & 0xFFFFFF, is_shared);
    pool__add_to(&histogram->total_high, duration >> 24, is_shared);
    pool__raise_max(histogram, duration);
    pool__add_to(&histogram->counts[pool__bucket_of(duration)], 1, is_shared);
}

static void pool__merge_histogram(pool__histogram *to, const pool__histogram *from) {
    for (unsigned i = 0; i < POOL__DURATION_BUCKETS; i++)
        pool__add_to(&to->counts[i], from->counts[i], true);
    pool__add_to(&to->total_low, from->total_low, true);
    pool__add_to(&to->total_high, from->total_high, true);
    pool__raise_max(to, from->max);
}

/* The next two are for a histogram that no longer changes. */
static int64_t pool__percentile(const pool__histogram *all, uint64_t count, unsigned percent) {
    uint64_t rank = (count * percent + 99) / 100;
    unsigned bucket = 0;
    for (uint64_t seen = all->counts[0]; seen < rank; seen += all->counts[bucket])
        bucket++;
    uint64_t least = pool__floor_of(bucket), max = all->max;
    uint64_t middle = least + (pool__floor_of(bucket + 1) - least - 1) / 2;
    return (int64_t)(middle < max ? middle : max);
}

static pool_times pool__times_in(const pool__histogram *all) {
    pool_times times = {.max = (int64_t)all->max};
    times.total = (double)all->total_high * (1 << 24) + (double)all->total_low;
    for (unsigned i = 0; i < POOL__DURATION_BUCKETS; i++)
        times.count += all->counts[i];
    times.p50 = pool__percentile(all, times.count, 50);
    times.p90 = pool__percentile(all, times.count, 90);
    times.p99 = pool__percentile(all, times.count, 99);
    return times;
}
