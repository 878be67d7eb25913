//> The ring: a first-in, first-out queue for any number of threads at each end

/* Each job gets a ticket, in order, and the slot of that number in a list of chunks.
 *
 * To put, a thread claims a ticket from `tail`, fills its slot, and stamps it. To take, it draws
 * one from `window` with one addition. The window is a run of tickets that have been claimed. A
 * draw beyond it is void and needs no undoing; its drawer opens the next window. So the order is
 * strict, nothing is hoarded, and a thread that sleeps owns no slot.
 *
 * The lock is for what is rare: a new chunk, and taking a job out of turn. */

/* Tickets count in steps of this, and wrap. The bits below hold flags or a window's draws. */
enum { POOL__TICKET = 1 << 18 };

/* A window is the ticket at its end, plus draws that count up to POOL__SPENT. Above that is room
 * for a void draw by every worker. After a guarded one, the next is opened under the lock. */
enum { POOL__SPENT = 1 << 15, POOL__GUARDED = 1 << 17, POOL__MOST_SLOTS = 1 << 14 };

/* The tail is a window too: the rest of the last chunk. Its flag sends submitters to the pool's
 * lock, and no claim can slip past it. */
enum { POOL__TAIL_DETOUR = POOL__GUARDED };

static uint64_t pool__ticket_in(uint64_t word) {
    return word & ~(uint64_t)(POOL__TICKET - 1);
}

/* How many tickets lie between the two; negative if `to` is the earlier. */
static int64_t pool__distance(uint64_t from, uint64_t to) {
    return (int64_t)(to - from) / POOL__TICKET;
}

static unsigned pool__tickets_left(uint64_t window) {
    unsigned draws = (unsigned)(window % POOL__GUARDED);
    return draws < POOL__SPENT ? POOL__SPENT - draws : 0;
}

/* The first ticket that has not been drawn. */
static uint64_t pool__head_of(uint64_t window) {
    return pool__ticket_in(window) - (uint64_t)pool__tickets_left(window) * POOL__TICKET;
}

static uint64_t pool__window_of(uint64_t head, uint64_t end) {
    return end + POOL__SPENT - (end - head) / POOL__TICKET;
}

/* As small as a task. The stamp is twice the task's kind or one of these, plus the chunk's parity,
 * which changes with each use so that no stamp needs clearing. */
enum { POOL__FUTURE_SLOT = POOL__KINDS, POOL__HOLE };

typedef struct pool__slot {
    atomic_uint stamp;
    int priority;
    union {
        char body[sizeof(pool_task) - POOL__TASK_BODY];
#if POOL__HAS_FUTURES
        pool_future *future;
#endif
    };
#if POOL__HAS_TRAILS
    uint64_t serial, earlier; /* its first ticket, and the one before it on its trail */
#endif
} pool__slot;

typedef struct pool__chunk {
    /* Set before its first ticket can be claimed. */
    uint64_t first, end;
    unsigned parity;
    struct pool__chunk *previous;
    /* Guarded by the ring's lock. */
    struct pool__chunk *next;
    bool is_reserved;
    _Alignas(POOL__CACHE_LINE) pool__slot slots[];
} pool__chunk;

/* A thread that takes. Until it has read its slot, its pin keeps chunks from being used again. */
typedef struct pool__reader {
    _Atomic uint64_t pin; /* 0, or a ring's id plus a ticket no later than the one that it draws */
    const struct pool__ring *warm; /* whose window it last saw open */
    struct pool__reader *next; /* set once */
} pool__reader;

typedef struct pool__ring {
    _Alignas(POOL__CACHE_LINE) _Atomic uint64_t tail;
    _Alignas(POOL__CACHE_LINE) _Atomic uint64_t window;

    /* Written under the lock, about once a chunk, and read without it. */
    _Alignas(POOL__CACHE_LINE) _Atomic(pool__chunk *) front, back; /* of the head and the tail */
    _Atomic uint64_t front_end;
    _Atomic uint64_t pin; /* the ring's id plus the first ticket of `front` */
    atomic_size_t holes; /* the slots of cancelled jobs, between the head and the tail */
    atomic_bool has_used_chunks; /* before `front` */

    _Alignas(POOL__CACHE_LINE) pool__mutex lock;
    /* Guarded by the lock. */
    pool__chunk *oldest, *spares;
    uint64_t puts_before_back;
    bool is_stopped; /* no ticket is drawn any more */
    char *reserve; /* chunks that were made with the pool */
    size_t reserved_count, untouched_count;
    /* Set once. */
    size_t chunk_slots;
    void *context;
    _Atomic(pool__reader *) *readers;
} pool__ring;

/* The first ticket that has not been claimed. */
static uint64_t pool__tail_of(pool__ring *ring) {
    return pool__head_of(ring->tail);
}

/* Takes no lock. It may be stale, but hides no job: the three are written in the opposite order. */
static size_t pool__ring_length(pool__ring *ring) {
    uint64_t head = pool__head_of(ring->window);
    size_t holes = ring->holes;
    size_t slots = (size_t)pool__distance(head, pool__tail_of(ring));
    return slots > holes ? slots - holes : 0;
}

/* Takes the lock. How many tickets have ever been claimed. */
static uint64_t pool__ring_puts(pool__ring *ring) {
    pool__lock(&ring->lock);
    const pool__chunk *back = ring->back;
    uint64_t puts = ring->puts_before_back;
    if (back)
        puts += (uint64_t)pool__distance(back->first, pool__tail_of(ring));
    pool__unlock(&ring->lock);
    return puts;
}

static void pool__detour_ring(pool__ring *ring, bool is_detoured) {
    if (is_detoured)
        ring->tail |= POOL__TAIL_DETOUR;
    else
        ring->tail &= ~(uint64_t)POOL__TAIL_DETOUR;
}

//> into future fields
/* While it is queued. Its submitter sets the chunk last, and then they change under the lock. */
struct pool__ring *ring;
uint64_t ticket;
struct pool__chunk *chunk;
