//> The idle word

/* A worker is busy while it has work, asleep while it is in `sleepers`, and else a searcher. The
 * word counts all three. With POOL__MAY_START, a new worker could take the place of a sleeper. */
#define POOL__SEARCHER UINT64_C(1)
#define POOL__SLEEPER (UINT64_C(1) << 15)
#define POOL__BUSY (UINT64_C(1) << 30)
#define POOL__CALLED (UINT64_C(1) << 45) /* searchers that were woken, and have yet to look */
#define POOL__MAY_START (UINT64_C(1) << 60)
#define POOL__NAPS (UINT64_C(1) << 61) /* one searcher does */

static unsigned pool__number_of(uint64_t unit, uint64_t idle) {
    return (unsigned)(idle / unit % POOL__SLEEPER);
}

/* One that naps counts only while some worker is busy, and so is likely to keep up. */
static unsigned pool__searchers(uint64_t idle) {
    bool is_away = (idle & POOL__NAPS) && pool__number_of(POOL__BUSY, idle) == 0;
    return pool__number_of(POOL__SEARCHER, idle) - is_away;
}

static bool pool__can_call(uint64_t idle) {
    return pool__number_of(POOL__SLEEPER, idle) > 0 || (idle & POOL__MAY_START);
}

/* Whether new work could go unnoticed, though a worker could be had. One that has been called may
 * wait milliseconds for a CPU, so it is not enough by itself. */
static inline bool pool__is_unattended(const pool_executor *self) {
    uint64_t idle = self->idle;
    return pool__can_call(idle) &&
        pool__searchers(idle) <= (pool__number_of(POOL__CALLED, idle) == 1);
}

/* For a submitter whose job shows in pool__demand, but cannot end yet. Once it can, the pool may be
 * gone, so one that will have to call a worker takes a hold now. */
static POOL__HOT void pool__call_later(pool_executor *self, pool__job *job) {
    if (pool__is_unattended(self))
        pool__hold_for(self, job);
}

/* For a thread that has made accepted work ready. Unless it is a worker between two jobs, it calls
 * pool__serve before it runs any user code. */
static void pool__owe_call(pool_executor *self) {
    pool__worker *own = pool__own_worker(self);
    if (own)
        own->owes_call = true;
}

//> into shared fields
_Alignas(POOL__CACHE_LINE) _Atomic uint64_t idle;

//> into locked fields
pool__list sleepers; /* the latest first, so that the others can retire */
