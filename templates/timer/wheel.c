//> The queue of a delay pool.

/* Timers are futures, linked through themselves, in a wheel that loses no precision. A timer's
 * level is the highest four-bit digit in which its due time differs from `base`, and its bucket is
 * that digit. So the first bucket in use holds the next timer, and adding or removing one takes
 * constant time. When a bucket's time comes, `base` moves up to it and its timers are filed again,
 * each on a lower level or in `ready`. */
enum { POOL__DIGIT_BITS = 4, POOL__BUCKETS = 16, POOL__LEVELS = 16 };

typedef struct pool__bucket {
    pool_future *first, *last;
    int64_t earliest; /* no timer here is due sooner; a removal leaves it as it is */
} pool__bucket;

typedef struct pool__wheel {
    int64_t base;
    size_t length;
    pool__bucket ready; /* those due by `base`, in order of due time and rank */
    pool__bucket doomed; /* out of the workers' reach and not counted, but still to be dropped */
    uint64_t in_use[POOL__LEVELS]; /* a bit for each bucket */
    pool__bucket buckets[POOL__LEVELS * POOL__BUCKETS];
} pool__wheel;

/* Atomic, because pool_get_delay reads it without the lock. It orders nothing else. */
static int64_t pool__due(const pool_future *timer) {
    return atomic_load_explicit((_Atomic int64_t *)&timer->due, memory_order_relaxed);
}

static void pool__set_due(pool_future *timer, int64_t due) {
    atomic_store_explicit((_Atomic int64_t *)&timer->due, due, memory_order_relaxed);
}

/* Makes two timers neighbours. NULL stands for an end of the bucket. */
static void pool__link_timers(pool__bucket *bucket, pool_future *previous, pool_future *next) {
    if (previous)
        previous->next = next;
    else
        bucket->first = next;
    if (next)
        next->previous = previous;
    else
        bucket->last = previous;
}

/* Before `next`, or last if that is NULL. */
static inline void pool__insert(pool__bucket *bucket, pool_future *timer, pool_future *next) {
    timer->bucket = bucket;
    pool__link_timers(bucket, next ? next->previous : bucket->last, timer);
    pool__link_timers(bucket, timer, next);
}

static bool pool__is_later(const pool_future *one, const pool_future *other) {
    if (pool__due(one) != pool__due(other))
        return pool__due(one) > pool__due(other);
    return one->rank > other->rank;
}

static void pool__file(pool__wheel *wheel, pool_future *timer) {
    wheel->length++;
    int64_t due = pool__due(timer);
    if (due <= wheel->base) {
        pool_future *next = NULL;
        for (pool_future *other = wheel->ready.last; other && pool__is_later(other, timer);
             other = other->previous)
            next = other;
        pool__insert(&wheel->ready, timer, next);
        return;
    }
    unsigned level = pool__highest_bit((uint64_t)due ^ (uint64_t)wheel->base) / POOL__DIGIT_BITS;
    unsigned digit = (unsigned)((uint64_t)due >> (level * POOL__DIGIT_BITS)) % POOL__BUCKETS;
    pool__bucket *bucket = &wheel->buckets[level * POOL__BUCKETS + digit];
    if (!bucket->first || due < bucket->earliest)
        bucket->earliest = due;
    wheel->in_use[level] |= UINT64_C(1) << digit;
    pool__insert(bucket, timer, NULL);
}

static void pool__unfile(pool__wheel *wheel, pool_future *timer) {
    pool__bucket *bucket = timer->bucket;
    pool__link_timers(bucket, timer->previous, timer->next);
    timer->bucket = NULL;
    if (bucket == &wheel->doomed)
        return;
    wheel->length--;
    if (!bucket->first && bucket != &wheel->ready) {
        size_t index = (size_t)(bucket - wheel->buckets);
        wheel->in_use[index / POOL__BUCKETS] &= ~(UINT64_C(1) << (index % POOL__BUCKETS));
    }
}

static pool__bucket *pool__first_bucket(pool__wheel *wheel) {
    for (unsigned level = 0; level < POOL__LEVELS; level++) {
        uint64_t bits = wheel->in_use[level];
        if (bits)
            return &wheel->buckets[level * POOL__BUCKETS + pool__highest_bit(bits & ~(bits - 1))];
    }
    return NULL;
}

/* No timer is due before this. The wheel must not be empty. */
static int64_t pool__next_due(pool__wheel *wheel) {
    return wheel->ready.first ? pool__due(wheel->ready.first) : pool__first_bucket(wheel)->earliest;
}

/* Takes out the first timer, if it is due. */
static pool_future *pool__pop_due(pool__wheel *wheel, int64_t now) {
    while (wheel->length > 0 && pool__next_due(wheel) <= now) {
        pool_future *timer = wheel->ready.first;
        if (timer) {
            pool__unfile(wheel, timer);
            return timer;
        }
        pool__bucket *bucket = pool__first_bucket(wheel);
        wheel->base = bucket->earliest;
        while (bucket->first) {
            timer = bucket->first;
            pool__unfile(wheel, timer);
            pool__file(wheel, timer);
        }
    }
    return NULL;
}

//> into future fields
struct pool__bucket *bucket; /* while queued; the timer fields are guarded by the pool's lock */
pool_future *next, *previous;
int64_t due;
int64_t period; /* 0: a one-shot; above 0: a fixed rate; below 0: a fixed delay */
uint64_t rank; /* breaks ties */
bool is_called_off; /* a series that is to have no further run */
bool is_own; /* made by the pool, for a timer that came without a future */

//> into job fields
int64_t due; /* on the way in; 0: now */
int64_t period;
