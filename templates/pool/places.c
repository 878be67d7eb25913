//> Counting places

/* A job that is queued or runs on a worker has a place. Each worker brings one, and `capacity` adds
 * as many. `taken` and `freed` only grow, so an old reading of `freed` errs on the safe side, and a
 * submitter rereads it only when the pool seems full. Their difference, the excess, is how many
 * more jobs there are than workers.
 *
 * A job that waits on its lane has a held place, which no idle worker makes up for. A continuation
 * or a due timer takes an exempt one, whatever the room: it counts only once it runs. */
#if POOL__HAS_DELAY
/* In this pool workers bring none, and a job that is not periodic frees its place as it starts. */
#endif
enum { POOL__NO_PLACE, POOL__PLACE, POOL__HELD_PLACE, POOL__EXEMPT_PLACE };

/* Both counts are the upper half of their word, and wrap. Below `taken` is the number of held
 * places, and below `freed` a flag: a submitter waits for the next. */
#define POOL__ONE_PLACE (UINT64_C(1) << 32)
enum { POOL__ROOM_WANTED = 1, POOL__MOST_WAITING = 1 << 30 };

static int64_t pool__excess(uint64_t taken, uint64_t freed) {
    return (int32_t)(uint32_t)(taken / POOL__ONE_PLACE - freed / POOL__ONE_PLACE);
}

/* How many more workers there are than jobs for them. */
static int64_t pool__idle_places(uint64_t taken, uint64_t freed) {
    return (int64_t)(uint32_t)taken - pool__excess(taken, freed);
}

/* An exempt place shows in this count and in `taken`. Between the two, its reader has to wait. */
#define POOL__EXEMPTING (UINT64_C(1) << 32)

static int64_t pool__exempt_places(const pool_executor *self) {
    for (unsigned attempt = 0;; pool__back_off(attempt++)) {
        uint64_t count = self->exempt_places;
        if (count < POOL__EXEMPTING)
            return (int64_t)count;
    }
}

/* What a submitter asks for. */
typedef struct pool__wish {
    unsigned char place;
    bool may_queue; /* else only an idle worker will do */
    unsigned char claimed; /* the kind of place that another submitter has claimed, if any */
} pool__wish;

static inline bool pool__fits(
    pool_executor *self, pool__wish wish, uint64_t taken, uint64_t freed) {
    if (wish.place == POOL__PLACE &&
        pool__idle_places(taken, freed) > (wish.claimed == POOL__PLACE))
        return true;
    int64_t waiting = pool__excess(taken, freed);
#if POOL__HAS_EXEMPT_PLACES
    waiting -= pool__exempt_places(self);
#endif
    waiting = waiting > (uint32_t)taken ? waiting : (uint32_t)taken;
    if (pool__has_no_queue(self))
        return wish.place == POOL__HELD_PLACE && waiting < POOL__MOST_WAITING;
#if POOL__HAS_CAPACITY
    return wish.may_queue && waiting + (wish.claimed != 0) < (int64_t)self->capacity;
#else
    return wish.may_queue && waiting < POOL__MOST_WAITING;
#endif
}

static inline bool pool__try_for_place(pool_executor *self, pool__job *job, pool__wish wish) {
    uint64_t step = POOL__ONE_PLACE + (wish.place == POOL__HELD_PLACE);
    for (unsigned losses = 0;; pool__give_way(losses++)) {
        uint64_t taken = self->places_taken;
#if POOL__HAS_THREADS_FIRST
        /* After `taken`, so that the exchange fails if a worker has retired since. */
        wish.may_queue = job->cannot_grow || wish.place == POOL__HELD_PLACE || !self->can_grow;
#endif
        /* Pairs with the store below, as a reading of `freed` itself would. */
        uint64_t freed = atomic_load_explicit(&self->places_seen_freed, memory_order_acquire);
        if (!pool__fits(self, wish, taken, freed)) {
            freed = self->places_freed;
            if (!pool__fits(self, wish, taken, freed))
                return false;
            atomic_store_explicit(&self->places_seen_freed, freed, memory_order_release);
        }
        if (atomic_compare_exchange_strong(&self->places_taken, &taken, taken + step)) {
            job->place = wish.place;
            return true;
        }
    }
}

/* Does nothing for a job that has one. */
static inline bool pool__take_place(pool_executor *self, pool__job *job, unsigned char place) {
    job->wanted_place = place;
    return job->place ||
        pool__try_for_place(self, job, (pool__wish){place, true, self->claimed_place});
}

/* Fails if there is no room for that, since an idle worker may have stood for the place. */
static bool pool__turn_into_held_place(pool_executor *self, pool__job *job) {
    const pool__wish wish = {POOL__HELD_PLACE, true, POOL__NO_PLACE};
    uint64_t taken = self->places_taken;
    do {
        if (!pool__fits(self, wish, taken - POOL__ONE_PLACE, self->places_freed))
            return false;
    } while (!atomic_compare_exchange_weak(&self->places_taken, &taken, taken + 1));
    job->place = POOL__HELD_PLACE;
    return true;
}

/* Whatever the room. */
static void pool__force_place(pool_executor *self) {
    const uint64_t often_enough = POOL__ONE_PLACE << 20; /* that an old reading cannot wrap */
    if (atomic_fetch_add(&self->places_taken, POOL__ONE_PLACE) % often_enough < POOL__ONE_PLACE)
        self->places_seen_freed = self->places_freed;
}

/* For a worker that would retire. It fails if a submitter counts on that worker. */
static bool pool__take_idle_place(pool_executor *self) {
    uint64_t taken = self->places_taken;
    while (pool__idle_places(taken, self->places_freed) > 0)
        if (atomic_compare_exchange_weak(&self->places_taken, &taken, taken + POOL__ONE_PLACE))
            return true;
    return false;
}

/* For a job that was accepted earlier, and is now ready to run. */
static void pool__place_as_ready(pool_executor *self, pool_future *future) {
    if (future->place == POOL__HELD_PLACE) {
        self->places_taken--;
        future->place = POOL__PLACE;
    } else if (future->place == POOL__NO_PLACE) {
        self->exempt_places += POOL__EXEMPTING + 1;
        pool__force_place(self);
        self->exempt_places -= POOL__EXEMPTING;
        future->place = POOL__EXEMPT_PLACE;
    }
}

/* Called with the pool's lock. */
static void pool__offer_room(pool_executor *self);

static void pool__offer_room_if_wanted(pool_executor *self, uint64_t freed) {
    if (freed & POOL__ROOM_WANTED) {
        pool__lock(&self->lock);
        pool__offer_room(self);
        pool__unlock(&self->lock);
    }
}

/* Called with the pool's lock. */
static void pool__add_place(pool_executor *self) {
    self->places_freed += POOL__ONE_PLACE;
#if POOL__HAS_LIMITED_ROOM
    pool__offer_room(self);
#endif
}

/* Returns whether the job had a place, which the caller must count as freed. */
static bool pool__leave_place(pool_executor *self, pool__job *job) {
    unsigned char place = job->place;
    job->place = POOL__NO_PLACE;
    if (place == POOL__HELD_PLACE)
        self->places_taken--;
    return place != POOL__NO_PLACE;
}

static void pool__dismiss_idle_surplus(pool_executor *self);

/* Called with no lock. */
static inline void pool__free_place(pool_executor *self, pool__job *job) {
    if (!pool__leave_place(self, job))
        return;
#if POOL__HAS_LIMITED_ROOM
    pool__offer_room_if_wanted(self, atomic_fetch_add(&self->places_freed, POOL__ONE_PLACE));
#else
    self->places_freed += POOL__ONE_PLACE;
#endif
#if POOL__HAS_WORKER_PLACES && POOL__HAS_RESIZE
    if (self->surplus > 0)
        pool__dismiss_idle_surplus(self);
#endif
}

//> into job fields
unsigned char place, wanted_place;
bool cannot_grow; /* its submitter has tried to start a worker */

//> into future flags
unsigned char place; /* its job's, while that waits */

//> into settled fields
atomic_bool can_grow; /* it is below max_size */
atomic_uchar claimed_place; /* by a submitter that has waited in vain */

//> into shared fields
_Alignas(POOL__CACHE_LINE) _Atomic uint64_t places_taken, places_seen_freed;
_Atomic uint64_t exempt_places;
_Alignas(POOL__CACHE_LINE) _Atomic uint64_t places_freed;
