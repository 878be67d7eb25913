//> The futures of one call to pool_invoke_any

/* Lives on that call's stack. The call returns only once every future is done. */
typedef struct pool__race {
    pool_future *futures;
    size_t count;
    pool__mutex lock;
    /* Guarded by the lock. */
    _Atomic(pool_future *) winner; /* also read without it */
    size_t unfinished;
    pool__list caller;
#if POOL__HAS_LANES
    bool has_own_lane; /* some racer is on a lane that the caller is inside */
    atomic_size_t elsewhere; /* the unfinished racers that are not; also read without the lock */
#endif
} pool__race;

/* Before the future is done. */
POOL__RARE static void pool__end_racer(pool_future *future, pool_state outcome) {
    pool__race *race = future->part_of.race;
    pool__lock(&race->lock);
    race->unfinished--;
    if (outcome == POOL_SUCCEEDED && !race->winner) {
        race->winner = future;
        /* Not left to the caller, who may be running one of the losers. */
        for (size_t i = 0; i < race->count; i++)
            pool__request_stop(&race->futures[i]);
    }
#if POOL__HAS_LANES
    if (future->races_elsewhere && --race->elsewhere == 0 && race->has_own_lane)
        pool__wake_all(&race->caller); /* it may hold up the rest */
#endif
    if (race->winner || race->unfinished == 0)
        pool__wake_all(&race->caller);
    pool__unlock(&race->lock);
}

//> into future flags
#if POOL__HAS_LANES
bool races_elsewhere;
#endif
