//> The sleeper that watches the time

static inline int64_t pool__first_alarm(const pool_executor *self) {
#if POOL__HAS_TIMERS && POOL__HAS_GROUPS
    return pool__sooner(self->next_alarm, self->limit_alarm);
#elif POOL__HAS_TIMERS
    return self->next_alarm;
#else
    return self->limit_alarm;
#endif
}

/* One sleeper, the watcher, wakes by itself at `watched_alarm`. While that disagrees with the first
 * alarm a worker is in demand, so the wake rule keeps the watch. */
static bool pool__is_watch_wrong(const pool_executor *self) {
    int64_t next = pool__first_alarm(self);
    int64_t watched = self->watched_alarm;
    return next < watched || (next == POOL_FOREVER && watched != POOL_FOREVER);
}

static bool pool__has_come(const pool_executor *self, int64_t alarm) {
    return alarm != POOL_FOREVER && alarm <= pool__time(self);
}

/* These two are called with the pool's lock. */

/* Returns false if there is a watcher already, or no need for one. */
static bool pool__begin_watch(pool_executor *self, pool__waiter *sleeper) {
    int64_t next = pool__first_alarm(self);
    if (self->watcher || next == POOL_FOREVER)
        return false;
    self->watcher = sleeper;
    self->watched_alarm = next;
#if POOL__HAS_TIMERS
    sleeper->is_punctual = true;
#endif
    return true;
}

static void pool__end_watch(pool_executor *self, const pool__waiter *sleeper) {
    if (self->watcher == sleeper) {
        self->watcher = NULL;
        self->watched_alarm = POOL_FOREVER;
    }
}

//> into shared fields
_Alignas(POOL__CACHE_LINE) _Atomic int64_t watched_alarm; /* written under the pool's lock */
_Atomic int64_t next_alarm; /* under the timers' */
_Atomic int64_t limit_alarm; /* under the limits' */
atomic_uint alarm_moves; /* goes up after either, but need not for a later limit */

//> into locked fields
pool__waiter *watcher;
