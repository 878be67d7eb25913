//> The pieces of a loop

/* A range is cut into pieces by its length and the grain alone, so a reduction groups them the same
 * way in every run. Each thread gets a share: a run of pieces, the same from loop to loop, so that
 * their data stays in its cache. It takes them from the front, and then those of others from the
 * back. None of this needs the lock. */
enum { POOL__USUAL_PIECES = 64, POOL__LONG_RANGE = 65536, POOL__MOST_SHARES = 16 };

typedef struct pool__share {
    _Alignas(POOL__CACHE_LINE) atomic_uint pieces; /* the first, and above it the end */
    struct pool__loop *loop;
} pool__share;

/* Lives on the stack of pool_for, which returns only when no helper has it or can still get it. */
typedef struct pool__loop {
    /* Set before any helper comes. */
    _Alignas(POOL__CACHE_LINE) uint64_t begin;
    uint64_t piece_length;
    unsigned longer_pieces; /* so many come first, and have one more */
    unsigned piece_count, share_count;
    atomic_bool has_failed, was_stopped;
    pool__job *stop_source; /* the caller's task; may be NULL */
    pool_future *result; /* gets the first piece's */
#if POOL__HAS_REDUCE
    pool__partials *partials;
#endif
    pool_task task;

    _Alignas(POOL__CACHE_LINE) atomic_uint helpers;
    /* Guarded by the loops' lock. */
    unsigned wanted, joined; /* helpers that it has room for yet, and those that it has had */
    pool__link link; /* in `open_loops` while it wants any */
    pool__list caller;
    bool is_left; /* to the workers; set before any comes */

    pool_future failure; /* written by whoever set has_failed */
    pool__share shares[POOL__MOST_SHARES];
} pool__loop;

enum { POOL__END_SHIFT = 16, POOL__FIRST_MASK = 0xFFFF };

static void pool__cut_range(pool__loop *loop, uint64_t length, size_t grain) {
#if POOL__HAS_REDUCE
    uint64_t most = pool__most_pieces(&loop->task);
#else
    uint64_t most = POOL__MOST_PIECES;
#endif
    if (grain == 0 && length < POOL__LONG_RANGE && most > POOL__USUAL_PIECES)
        most = POOL__USUAL_PIECES;
    uint64_t count = length / (grain ? grain : 1);
    count = count < 1 ? 1 : count < most ? count : most;
    loop->piece_count = (unsigned)count;
    loop->piece_length = length / count;
    loop->longer_pieces = (unsigned)(length % count);
}

static void pool__deal_shares(pool__loop *loop, unsigned threads) {
    loop->share_count = threads < POOL__MOST_SHARES ? threads : POOL__MOST_SHARES;
    for (unsigned i = 0, first = 0; i < loop->share_count; i++) {
        unsigned end = (i + 1) * loop->piece_count / loop->share_count;
        atomic_init(&loop->shares[i].pieces, first | end << POOL__END_SHIFT);
        loop->shares[i].loop = loop;
        first = end;
    }
}

static bool pool__is_used_up(unsigned pieces) {
    return (pieces & POOL__FIRST_MASK) == pieces >> POOL__END_SHIFT;
}

static bool pool__claim_piece(pool__share *share, bool from_front, unsigned *piece) {
    unsigned pieces = share->pieces;
    do {
        if (pool__is_used_up(pieces))
            return false;
        *piece = from_front ? pieces & POOL__FIRST_MASK : (pieces >> POOL__END_SHIFT) - 1;
    } while (!atomic_compare_exchange_weak(
        &share->pieces, &pieces, from_front ? pieces + 1 : pieces - (1U << POOL__END_SHIFT)));
    return true;
}

static bool pool__is_cut_short(const pool__loop *loop) {
    return loop->has_failed || loop->was_stopped;
}

static bool pool__has_pieces(const pool__loop *loop) {
    for (unsigned i = 0; i < loop->share_count && !pool__is_cut_short(loop); i++)
        if (!pool__is_used_up(loop->shares[i].pieces))
            return true;
    return false;
}

/* Unsigned, so it wraps to the right value of any type of range. */
static uint64_t pool__start_of_piece(const pool__loop *loop, unsigned piece) {
    return loop->begin + piece * loop->piece_length +
        (piece < loop->longer_pieces ? piece : loop->longer_pieces);
}

static void pool__copy_result(pool_future *to, const pool_future *from) {
    memcpy(&to->result, &from->result, sizeof to->result);
    to->error = from->error;
}

static void pool__run_piece(pool__loop *loop, unsigned piece, pool_future *scratch) {
    pool__set_range(
        &scratch->task, pool__start_of_piece(loop, piece), pool__start_of_piece(loop, piece + 1));
#if POOL__HAS_CHECKS && POOL__HAS_STEALING
    pool_state outcome = pool__call_checked(&scratch->task, scratch);
#else
    pool_state outcome = pool__call(&scratch->task, scratch);
#endif
    if (outcome == POOL_FAILED && !atomic_exchange(&loop->has_failed, true))
        pool__copy_result(&loop->failure, scratch);
#if POOL__HAS_REDUCE
    pool__keep_partial(loop->partials, piece, scratch);
#endif
    if (piece == 0)
        pool__copy_result(loop->result, scratch);
}

/* Called in a frame. Returns once no piece is left to begin. */
static void pool__run_pieces(pool__share *own) {
    pool__loop *loop = own->loop;
    pool_future scratch;
    pool__copy_task(&scratch.task, &loop->task);
    memset(&scratch.result, 0, sizeof scratch.result);
    scratch.error = 0;
    pool__share *share = own;
    do {
        for (unsigned piece; pool__claim_piece(share, share == own, &piece);) {
            if (pool_stop_requested())
                loop->was_stopped = true;
            if (pool__is_cut_short(loop))
                return;
            pool__run_piece(loop, piece, &scratch);
        }
        share = share + 1 < loop->shares + loop->share_count ? share + 1 : loop->shares;
    } while (share != own);
}
