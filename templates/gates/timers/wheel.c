//> A wheel of timers

/* Timers are futures, linked through themselves, in a wheel that loses no precision. A timer's
 * level is the highest four-bit digit in which its due time differs from `base`, and its bucket is
 * that digit. So the first bucket in use holds the next timer, and adding or removing one takes
 * constant time. When a bucket's time comes it is split: `base` moves up to it and its timers are
 * filed again, each on a lower level or in `ready`. */
enum { POOL__DIGIT_BITS = 4, POOL__BUCKETS = 16, POOL__LEVELS = 16 };

typedef struct pool__bucket {
    pool__list timers;
    int64_t earliest; /* no timer here is due sooner; a removal leaves it as it is */
} pool__bucket;

typedef struct pool__wheel {
    int64_t base;
    size_t length;
    pool__bucket *splitting; /* a bucket that is partly filed again; may be NULL */
    pool__bucket ready; /* those due by `base`, in order of due time and rank */
    uint64_t in_use[POOL__LEVELS]; /* a bit for each bucket */
    pool__bucket buckets[POOL__LEVELS * POOL__BUCKETS];
} pool__wheel;

static bool pool__is_series(const pool__job *job) {
    return job->future && job->future->period != 0;
}

static bool pool__is_later(const pool_future *one, const pool_future *other) {
    return one->due != other->due ? one->due > other->due : one->rank > other->rank;
}

static inline void pool__file(pool__wheel *wheel, pool_future *timer) {
    wheel->length++;
    int64_t due = timer->due;
    if (due <= wheel->base) {
        pool__link *previous = wheel->ready.timers.last;
        while (previous && pool__is_later(pool__future_at(previous), timer))
            previous = pool__before(&wheel->ready.timers, previous);
        timer->bucket = &wheel->ready;
        pool__insert_after(&wheel->ready.timers, previous, &timer->link);
        return;
    }
    unsigned level = pool__highest_bit((uint64_t)due ^ (uint64_t)wheel->base) / POOL__DIGIT_BITS;
    unsigned digit = (unsigned)((uint64_t)due >> (level * POOL__DIGIT_BITS)) % POOL__BUCKETS;
    pool__bucket *bucket = &wheel->buckets[level * POOL__BUCKETS + digit];
    if (!bucket->timers.first || due < bucket->earliest)
        bucket->earliest = due;
    wheel->in_use[level] |= UINT64_C(1) << digit;
    timer->bucket = bucket;
    pool__append(&bucket->timers, &timer->link);
}

static inline void pool__unfile(pool__wheel *wheel, pool_future *timer) {
    pool__bucket *bucket = timer->bucket;
    pool__unlink(&bucket->timers, &timer->link);
    timer->bucket = NULL;
    wheel->length--;
    if (bucket->timers.first || bucket == &wheel->ready)
        return;
    size_t index = (size_t)(bucket - wheel->buckets);
    wheel->in_use[index / POOL__BUCKETS] &= ~(UINT64_C(1) << (index % POOL__BUCKETS));
    if (bucket == wheel->splitting)
        wheel->splitting = NULL;
}

/* There must be one. */
static pool__bucket *pool__first_bucket(pool__wheel *wheel) {
    unsigned level = 0;
    while (!wheel->in_use[level])
        level++;
    uint64_t bits = wheel->in_use[level];
    return &wheel->buckets[level * POOL__BUCKETS + pool__highest_bit(bits & ~(bits - 1))];
}

/* No timer is due before this. The wheel must not be empty. */
static int64_t pool__next_due(pool__wheel *wheel) {
    if (wheel->ready.timers.first)
        return pool__future_at(wheel->ready.timers.first)->due;
    return wheel->splitting ? wheel->base : pool__first_bucket(wheel)->earliest;
}

/* Returns the first timer, or NULL after one step towards knowing it. The wheel must not be empty.
 */
static pool_future *pool__turn(pool__wheel *wheel) {
    if (!wheel->splitting) {
        if (wheel->ready.timers.first)
            return pool__future_at(wheel->ready.timers.first);
        wheel->splitting = pool__first_bucket(wheel);
        wheel->base = wheel->splitting->earliest;
    }
    pool_future *timer = pool__future_at(wheel->splitting->timers.first);
    pool__unfile(wheel, timer);
    pool__file(wheel, timer);
    return NULL;
}

//> into future fields
struct pool__bucket *bucket; /* while queued */
int64_t due; /* changed under the lock flag too, for pool_get_delay */
int64_t period; /* 0: a one-shot; above 0: a fixed rate; below 0: a fixed delay */
uint64_t rank; /* breaks ties */

//> into future flags
bool is_called_off; /* a series that is to have no further run */
