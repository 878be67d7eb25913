//> The futures of one call to pool_invoke_any

/* Lives on that call's stack. The call returns only once every future is done. */
typedef struct pool__race {
    pool_future decision; /* first; done once there is a winner, or there can be none */
    pool_future *futures;
    size_t count;
    _Atomic(pool_future *) winner;
    const pool_future *in_time; /* the winner as the wait ended */
    atomic_size_t unfinished;
    size_t searched; /* the caller's, or guarded by the pool's lock while that is stuck */
    atomic_size_t elsewhere; /* unfinished, and on no lane that the caller is inside */
} pool__race;

/* Before the future is done. */
POOL__RARE static void pool__end_racer(pool_future *future, pool_state outcome) {
    pool__race *race = future->part_of.race;
    pool_future *none = NULL;
    bool wins =
        outcome == POOL_SUCCEEDED && atomic_compare_exchange_strong(&race->winner, &none, future);
    /* Not left to the caller, who may be running one of the losers. */
    for (size_t i = 0; wins && i < race->count; i++)
        pool__request_stop(&race->futures[i]);
    if ((--race->unfinished == 0 && !race->winner) || wins)
        pool__unpark_chain(pool__mark_done(&race->decision, outcome));
#if POOL__HAS_LANES
    if (future->races_elsewhere && --race->elsewhere == 0)
        pool__request_stop(&race->decision); /* wakes the caller, who may hold up the rest */
#endif
}

static bool pool__find_for_race(pool_executor *self, pool__awaited *awaited, pool__race *race) {
    if (!pool__may_take(awaited) && race->elsewhere > 0)
        return false;
    for (size_t left = race->count; left > 0 && !race->winner; left--)
        if (pool__find_for_future(self, awaited, &race->futures[race->searched++ % race->count]))
            return true;
    return false;
}

//> into future flags
#if POOL__HAS_LANES
bool races_elsewhere;
#endif
