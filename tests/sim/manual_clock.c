/* The promise that pool_advance returns only at rest. */
#include "ledger.h"

int64_t pool_time(void) {
    if (!MANUAL_CLOCK)
        return sim_now();
    bool was_observing = sim_observing;
    sim_observing = true;
    int64_t now = ledger.pool ? pool_now(ledger.pool) : 0;
    sim_observing = was_observing;
    return now;
}

/* For the only client: once it returns, nothing more may happen until that client's next move. */
void advance(void) {
    int64_t span = BEAT * sim_choose(4);
    int64_t end = pool_time() + span;
    sim_note("advances by %d", (int)span);
    REQUIRE(pool_advance(ledger.pool, span) == 0 && pool_time() == end, "pool_advance fails");
    unsigned crossings = ledger.crossings;
    EACH_JOB(each) {
        REQUIRE(each->stage == OUTSIDE || ledger.actors[each->thread].call.kind == IN_SLEEP,
            "pool_advance returns while job %d runs", each->id);
    }
    size_t workers = pool_get_stats(ledger.pool).workers;
    sim_settle();
    REQUIRE(ledger.crossings == crossings && pool_get_stats(ledger.pool).workers == workers,
        "pool_advance returns before the pool rests");
}
