//> The workers that may have work to steal

/* A roster has a bit for each seat, so that no search grows with the number of idle workers. A
 * worker sets its own before it publishes work, and clears it once it has none. */
typedef _Atomic uint64_t pool__roster;

static size_t pool__roster_size(const pool_executor *self) {
    return (self->max_size + 63) / 64;
}

/* `is_listed` is the worker's own copy of its bit. */
static void pool__set_listed(pool__roster *roster, unsigned index, bool *is_listed, bool value) {
    if (*is_listed != value)
        roster[index / 64] ^= UINT64_C(1) << index % 64;
    *is_listed = value;
}

/* Goes once round a roster. */
typedef struct pool__round {
    pool__roster *roster;
    size_t word, words_left;
    unsigned turn; /* each word is taken from this bit on */
    uint64_t bits;
} pool__round;

/* Each thread starts somewhere else each time, so that no victim is always last. */
static pool__round pool__begin_round(const pool_executor *self, pool__roster *roster) {
    static _Thread_local uint32_t luck;
    luck = (luck + (uint32_t)(pool__stack_position() >> 12 | 1)) * 1664525;
    size_t words = pool__roster_size(self);
    return (pool__round){roster, (luck >> 16) % words, words, luck >> 26, 0};
}

/* NULL at the end. */
static pool__worker *pool__next_victim(const pool_executor *self, pool__round *round) {
    while (!round->bits) {
        if (round->words_left-- == 0)
            return NULL;
        round->word = round->word > 0 ? round->word - 1 : pool__roster_size(self) - 1;
        round->bits = round->roster[round->word];
    }
    uint64_t earlier = round->bits & ((UINT64_C(1) << round->turn) - 1);
    unsigned bit = pool__highest_bit(earlier ? earlier : round->bits);
    round->bits ^= UINT64_C(1) << bit;
    return self->seat_at[round->word * 64 + bit];
}

static bool pool__open_rosters(pool_executor *self) {
    size_t words = 2 * pool__roster_size(self);
    self->has_barrier = pool__enable_barrier();
    self->seat_at = POOL__NEW(self->context, self->max_size, pool__worker *);
    self->forkers = pool__allocate(self->context, words, sizeof(pool__roster), POOL__CACHE_LINE);
    if (!self->seat_at || !self->forkers)
        return false;
    self->feeders = self->forkers + words / 2;
    for (size_t i = 0; i < words; i++)
        atomic_init(&self->forkers[i], 0);
    return true;
}

static void pool__close_rosters(pool_executor *self) {
    size_t words = 2 * pool__roster_size(self);
    pool__deallocate(self->context, self->seat_at, self->max_size * sizeof(pool__worker *));
    pool__deallocate(self->context, self->forkers, words * sizeof(pool__roster));
}

//> into settled fields
bool has_barrier;
pool__worker **seat_at; /* by index; each is set before its first bit */
_Atomic uint64_t *forkers, *feeders; /* the rosters of those with forks, and with tasks */
