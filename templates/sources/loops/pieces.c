//> The pieces of a loop

/* The pieces are dealt into shares. A thread begins with the share of its slot, which tends to be
 * the same from loop to loop, so that the data stays in its cache. Then it goes round the others.
 * It claims one piece at a time, so it holds back no other, and can leave after any. */
enum { POOL__FEW_SHARES = 16, POOL__MOST_SHARES = 64, POOL__PIECES_PER_SHARE = 64 };
enum { POOL__SLOT_WORDS = POOL__MOST_WORKERS / POOL__MOST_SHARES / 64 + 1 };

typedef struct pool__share {
    _Alignas(POOL__CACHE_LINE) _Atomic uint64_t next;
    uint64_t end;
    _Atomic uint64_t taken_slots[POOL__SLOT_WORDS]; /* a bit for each of those that begin here */
} pool__share;

/* Lives on the stack of pool_for, which returns only when no helper has it or can still get it. */
typedef struct pool__loop {
    /* Set before any helper begins. */
    _Alignas(POOL__CACHE_LINE) uint64_t begin;
    uint64_t piece_length;
    uint64_t longer_pieces; /* so many come first, and have one more */
    unsigned threads, share_count;
    pool__door *door;
    pool__job *stop_source; /* the caller's task; may be NULL */
    pool_future *future; /* may be NULL; its lock flag guards its result */
    atomic_bool has_failed, was_stopped;
    bool is_left; /* to the workers */
    pool_task task;
    size_t result_size; /* 0 unless the task has `reduce` */
    char *results; /* one for each piece, from `first_kept` on */
    uint64_t first_kept;

    /* The helpers that are inside, and the room for more. */
    _Alignas(POOL__CACHE_LINE) atomic_uint pending;

    /* Guarded by the loops' lock. */
    pool__door side_door;
    pool__link link; /* in `side_loops`, while that door is open */
    unsigned demand; /* its part of `side_demand` */
    pool__list caller;

    pool__share shares[POOL__MOST_SHARES];
} pool__loop;

/* If the two bounds cross, `least` holds. */
static uint64_t pool__clamp(uint64_t value, uint64_t least, uint64_t most) {
    value = value < most ? value : most;
    return value > least ? value : least;
}

/* A reduction is cut by its range and grain alone, so that it gives the same bits in every run. */
static uint64_t pool__count_pieces(const pool__loop *loop, uint64_t length, size_t grain) {
    enum { POOL__USUAL_GRAIN = 256, POOL__FEW_PIECES = 64, POOL__MANY_PIECES = 1024 };
    if (grain > 0)
        return length / grain;
    uint64_t least = pool__clamp(UINT64_C(16) * loop->threads, loop->threads, POOL__FEW_PIECES);
    uint64_t most = POOL__MANY_PIECES;
#if POOL__HAS_REDUCE
    enum { POOL__PIECES_TO_REDUCE = 128, POOL__LARGE_RESULT = 1024 };
    least = loop->result_size > 0 ? POOL__PIECES_TO_REDUCE : least;
    most = loop->result_size > POOL__LARGE_RESULT ? least : most;
#endif
    uint64_t count = pool__clamp(length / POOL__USUAL_GRAIN, least, most);
    return count < length ? count : length;
}

/* Each share costs the caller a cache line, so with few pieces several threads begin with one. */
static void pool__deal_shares(pool__loop *loop, uint64_t first, uint64_t count) {
    uint64_t shares =
        pool__clamp(count / POOL__PIECES_PER_SHARE, POOL__FEW_SHARES, POOL__MOST_SHARES);
    loop->share_count = shares < loop->threads ? (unsigned)shares : loop->threads;
    uint64_t each = count / loop->share_count, longer = count % loop->share_count;
    for (unsigned i = 0; i < loop->share_count; i++) {
        pool__share *share = &loop->shares[i];
        atomic_init(&share->next, first);
        share->end = first += each + (i < longer);
        for (unsigned word = 0; word * 64 * loop->share_count < loop->threads; word++)
            atomic_init(&share->taken_slots[word], i + word == 0 && !loop->is_left);
    }
}

/* Slot 0 is that of a caller who runs pieces. Returns false if the slot was in that state. */
static bool pool__mark_slot_taken(pool__loop *loop, unsigned slot, bool is_taken) {
    unsigned rank = slot / loop->share_count;
    _Atomic uint64_t *word = &loop->shares[slot % loop->share_count].taken_slots[rank / 64];
    uint64_t bit = UINT64_C(1) << rank % 64;
    return is_taken ? !(atomic_fetch_or(word, bit) & bit) : atomic_fetch_and(word, ~bit) & bit;
}

/* Unsigned, so it wraps to the right value of any type of range. */
static uint64_t pool__start_of_piece(const pool__loop *loop, uint64_t piece) {
    return loop->begin + piece * loop->piece_length +
        (piece < loop->longer_pieces ? piece : loop->longer_pieces);
}

/* The future gets the result of the first piece, unless another fails. */
static void pool__report_piece(pool__loop *loop, const pool_future *piece, bool has_failed) {
    if ((has_failed && atomic_exchange(&loop->has_failed, true)) || !loop->future)
        return;
    pool__lock_future(loop->future);
    if (has_failed || !loop->has_failed) {
        memcpy(&loop->future->result, &piece->result, pool__result_size(&loop->task));
        loop->future->error = piece->error;
    }
    pool__unlock_future(loop->future);
}

static void pool__run_piece(pool__loop *loop, uint64_t piece, pool_future *scratch) {
    pool__set_range(
        &scratch->task, pool__start_of_piece(loop, piece), pool__start_of_piece(loop, piece + 1));
#if POOL__HAS_CHECKS && POOL__HAS_STEALING
    pool_state outcome = pool__call_checked(&scratch->task, scratch);
#else
    pool_state outcome = pool__call(&scratch->task, scratch);
#endif
    if (outcome == POOL_FAILED || piece == 0)
        pool__report_piece(loop, scratch, outcome == POOL_FAILED);
#if POOL__HAS_REDUCE
    size_t size = loop->result_size;
    if (size > 0)
        memcpy(loop->results + (size_t)(piece - loop->first_kept) * size, &scratch->result, size);
#endif
}

/* Called in a frame that has a slot. Returns true once no piece is left to begin, or false if it
 * gives way to a task. Out of line, since it needs room for a result. */
POOL__OUT_OF_LINE static bool pool__run_pieces(
    pool__loop *loop, const pool__frame *frame, bool gives_way) {
    pool_future scratch;
    pool__copy_task(&scratch.task, &loop->task);
    scratch.error = 0;
    for (unsigned seen = 0; seen < loop->share_count; seen++) {
        pool__share *share = &loop->shares[(frame->slot + seen) % loop->share_count];
        if (seen > 0 && pool__is_shut(loop->door->room))
            break;
        if (seen > 0 && share->next >= share->end)
            continue;
        for (uint64_t piece; (piece = atomic_fetch_add(&share->next, 1)) < share->end;) {
            if (pool_stop_requested())
                loop->was_stopped = true;
            if (loop->has_failed || loop->was_stopped)
                return true;
            pool__run_piece(loop, piece, &scratch);
            if (gives_way && pool__is_task_waiting(frame->executor))
                return false;
        }
    }
    return true;
}
