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

/* Into a shared one. */
static void pool__merge_histogram(pool__histogram *to, const pool__histogram *from) {
    pool__add_to(&to->total_low, from->total_low, true);
    pool__add_to(&to->total_high, from->total_high, true);
    pool__raise_max(to, from->max);
    for (unsigned i = 0; i < POOL__DURATION_BUCKETS; i++)
        pool__add_to(&to->counts[i], from->counts[i], true);
}

/* The histograms of all threads, added up. */
typedef struct pool__summary {
    pool_times times;
    uint64_t counts[POOL__DURATION_BUCKETS];
} pool__summary;

static void pool__add_histogram(pool__summary *summary, const pool__histogram *histogram) {
    for (unsigned i = 0; i < POOL__DURATION_BUCKETS; i++) {
        uint64_t count = histogram->counts[i];
        summary->counts[i] += count;
        summary->times.count += count;
    }
    uint64_t high = histogram->total_high;
    uint64_t low = histogram->total_low;
    summary->times.total += (double)high * (1 << 24) + (double)low;
    int64_t max = (int64_t)histogram->max;
    summary->times.max = max > summary->times.max ? max : summary->times.max;
}

static int64_t pool__percentile(const pool__summary *summary, unsigned percent) {
    uint64_t rank = (summary->times.count * percent + 99) / 100;
    unsigned bucket = 0;
    for (uint64_t seen = summary->counts[0]; seen < rank; seen += summary->counts[bucket])
        bucket++;
    uint64_t least = pool__floor_of(bucket);
    int64_t middle = (int64_t)(least + (pool__floor_of(bucket + 1) - least - 1) / 2);
    return middle < summary->times.max ? middle : summary->times.max;
}
