//> All of a pool's timers

/* Splitting a bucket takes as long as it is large, which would make the first of a crowd late. So
 * there are two wheels. With a crowd, `late` is turned ahead of time, a little at a time, and
 * passes its first timers to `early`, which is turned in the last moment before they are due.
 * Whatever is due before the base of `late` belongs in `early`. */
typedef struct pool__calendar {
    pool__wheel late, early;
} pool__calendar;

enum { POOL__CROWD = 1024, POOL__EARLY_LIMIT = 2048, POOL__TURNS_AT_ONCE = 256 };
enum { POOL__LEAD_PER_TIMER = 1000 }; /* ns */

static size_t pool__timers_in(const pool__calendar *calendar) {
    return calendar->late.length + calendar->early.length;
}

static void pool__enter_timer(pool__calendar *calendar, pool_future *timer) {
    pool__file(timer->due < calendar->late.base ? &calendar->early : &calendar->late, timer);
}

static void pool__remove_timer(pool__calendar *calendar, pool_future *timer) {
    bool is_early = (char *)timer->bucket >= (char *)&calendar->early;
    pool__unfile(is_early ? &calendar->early : &calendar->late, timer);
}

static pool__wheel *pool__first_wheel(pool__calendar *calendar) {
    return calendar->early.length > 0 ? &calendar->early : &calendar->late;
}

/* The first timer, if it is due. */
static pool_future *pool__first_due(pool__calendar *calendar, int64_t now) {
    pool__wheel *wheel = pool__first_wheel(calendar);
    pool_future *first = NULL;
    while (!first && wheel->length > 0 && pool__next_due(wheel) <= now)
        first = pool__turn(wheel);
    return first;
}

static int64_t pool__time_to_turn_late(pool__calendar *calendar) {
    pool__wheel *late = &calendar->late;
    if (late->length < POOL__CROWD || calendar->early.length >= POOL__EARLY_LIMIT)
        return POOL_FOREVER;
    return pool__next_due(late) - (int64_t)late->length * POOL__LEAD_PER_TIMER;
}

static int64_t pool__time_to_turn_early(pool__calendar *calendar) {
    pool__wheel *early = &calendar->early;
    if (early->length < POOL__CROWD || (early->ready.timers.first && !early->splitting))
        return POOL_FOREVER;
    return pool__next_due(early) - (int64_t)POOL__EARLY_LIMIT * POOL__LEAD_PER_TIMER;
}

/* Returns false if there was no need. */
static bool pool__turn_ahead(pool__calendar *calendar, int64_t now) {
    int turns = 0;
    for (; turns < POOL__TURNS_AT_ONCE; turns++) {
        pool_future *first = NULL;
        if (pool__time_to_turn_early(calendar) <= now)
            pool__turn(&calendar->early);
        else if (pool__time_to_turn_late(calendar) <= now)
            first = pool__turn(&calendar->late);
        else
            break;
        if (first) {
            pool__unfile(&calendar->late, first);
            pool__file(&calendar->early, first);
        }
    }
    return turns > 0;
}

/* When there is next something to do. */
static int64_t pool__next_event(pool__calendar *calendar) {
    if (pool__timers_in(calendar) == 0)
        return POOL_FOREVER;
    return pool__sooner(pool__next_due(pool__first_wheel(calendar)),
        pool__sooner(pool__time_to_turn_early(calendar), pool__time_to_turn_late(calendar)));
}
