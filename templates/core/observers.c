//> Telling a future's observer of its end

/* The futures of one call to pool_invoke_any. Lives on that call's stack, under the pool's lock. */
typedef struct pool__race {
    pool_future *futures, *winner;
    size_t count, unfinished;
    pool__list caller;
} pool__race;

POOL__RARE static void pool__end_racer(
    pool_executor *self, pool_future *future, pool_state outcome) {
    pool__race *race = future->part_of.race;
    //> NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a racer has its race
    race->unfinished--;
    if (outcome == POOL_SUCCEEDED && !race->winner) {
        race->winner = future;
        /* Not left to the caller, who may be running one of the losers. */
        for (size_t i = 0; i < race->count; i++)
            pool__request_stop(self, &race->futures[i]);
    }
    if (race->winner || race->unfinished == 0)
        pool__wake_one(self, &race->caller);
}

/* Tells the future's observer, and makes it done. */
static void pool__publish(pool_executor *self, pool_future *future, pool_state outcome) {
    switch ((pool__observer)future->observer) {
    case POOL__FOR_CALLER:
        break;
    case POOL__FOR_RACE:
        pool__end_racer(self, future, outcome);
        break;
#if POOL__HAS_COMPLETIONS
    case POOL__FOR_TAKE:
        pool__deliver(self, future);
        break;
#endif
#if POOL__HAS_LANES
    case POOL__FOR_LANE_TAKE:
        pool__deliver_to_lane(self, future);
        break;
#endif
#if POOL__HAS_GROUPS
    case POOL__FOR_CONTINUATION:
#endif
#if POOL__HAS_RECORDS && POOL__HAS_QUEUE
    case POOL__FOR_NO_ONE:
        pool__free_record(self, future);
        return;
#elif POOL__HAS_RECORDS
    case POOL__FOR_NO_ONE:
        return;
#endif
    }
#if POOL__HAS_CHECKS
    pool__note_end(self, future);
#endif
#if POOL__HAS_WATCHED_WAITS
    pool__wake_all(self, &future->getters);
#endif
    self->waking = pool__mark_done(future, outcome, self->waking);
}
