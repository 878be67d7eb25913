//> Yielding to the other end of a lane

/* A lane's taker and its worker often share a CPU. There a spin only keeps the other out, and after
 * a sleep each single task would wake the sleeper. A yield lets the other get through a batch.
 *
 * But a yield to a stranger costs a whole time slice. So a long one, in which the pool got few new
 * tasks, bans this thread's yields: for longer each time that it recurs soon after a ban. */
enum { POOL__LONG_YIELD = 1000000, POOL__FAIR_YIELD_PER_TASK = 10000 }; /* ns */
enum { POOL__LONGEST_BAN = 1000000000 }; /* ns */

static _Thread_local struct {
    int64_t cost; /* of a long one that is yet to be judged, or 0 */
    int64_t ban, banned_until;
} pool__yields;

static bool pool__may_yield(int64_t now) {
    return now >= pool__yields.banned_until;
}

/* Returns whether it did. */
static bool pool__yield_before(int64_t limit) {
    int64_t now = pool__now();
    if (now >= limit || !pool__may_yield(now))
        return false;
    pool__yield();
    int64_t cost = pool__now() - now;
    if (cost > POOL__LONG_YIELD)
        pool__yields.cost = cost;
    return true;
}

/* After a wait, in which the pool accepted so many tasks. */
static void pool__judge_yields(uint64_t tasks) {
    int64_t cost = pool__yields.cost;
    pool__yields.cost = 0;
    if (tasks >= (uint64_t)cost / POOL__FAIR_YIELD_PER_TASK)
        return;
    int64_t now = pool__now();
    bool recurs = now - pool__yields.banned_until < pool__yields.ban + 16 * cost;
    int64_t ban = recurs ? cost + 8 * pool__yields.ban : cost;
    pool__yields.ban = ban < POOL__LONGEST_BAN ? ban : POOL__LONGEST_BAN;
    pool__yields.banned_until = now + pool__yields.ban;
}
