#include "suite.h"

static struct loop loops[8];
static size_t loop_count;

struct loop *new_loop(int64_t length, size_t grain, piece_action *body) {
    assert_true(loop_count < sizeof loops / sizeof *loops);
    struct loop *loop = memset(&loops[loop_count++], 0, offsetof(struct loop, pieces));
    loop->length = length;
    loop->grain = grain;
    loop->body = body;
    loop->most_abreast = GREATER(CORE, 1);
    return loop;
}

struct loop *held_loop(int64_t length) {
    struct loop *loop = new_loop(length, 1, NULL);
    loop->gate = new_job();
    return loop;
}

void forget_loops(void) {
    loop_count = 0;
}

int run_loop(struct loop *loop) {
    note_wait("pool_for");
    int status = pool_for(pool, &loop->future, pool_task_visit(0, loop->length, loop), loop->grain);
    assert_int_equal(loop->ended, loop->begun);
    assert_int_equal(loop->drops, 0);
    pool_state failure = status == EIO ? POOL_FAILED : POOL_CANCELLED;
    assert_int_equal(pool_get_state(&loop->future), status == 0 ? POOL_SUCCEEDED : failure);
    return status;
}

int run_its_loop(struct job *job) {
    return run_loop(job->data);
}

struct job *job_running(struct loop *loop) {
    return job_doing(run_its_loop, loop);
}

void await_pieces(struct loop *loop, int begun) {
    AWAIT(PEEK(loop->begun) >= begun);
}

int wait_for_all_threads(struct loop *loop, const struct piece *piece) {
    (void)piece;
    await_pieces(loop, loop->most_abreast);
    return 0;
}

static uint64_t origin; /* of the range that is being sorted */

static int compare_pieces(const void *one, const void *other) {
    uint64_t first = ((const struct piece *)one)->begin - origin;
    uint64_t second = ((const struct piece *)other)->begin - origin;
    return (first > second) - (first < second);
}

void assert_covered(struct loop *loop, uint64_t begin, uint64_t end) {
    origin = begin;
    qsort(loop->pieces, (size_t)loop->begun, sizeof *loop->pieces, compare_pieces);
    uint64_t whole = end - begin, grain = loop->grain ? loop->grain : 1;
    uint64_t sixteenth = whole / 16 + (whole % 16 != 0);
    uint64_t covered = 0;
    for (struct piece *piece = loop->pieces; piece < loop->pieces + loop->begun; piece++) {
        uint64_t length = piece->end - piece->begin;
        assert_true(piece->begin == begin + covered && length <= whole - covered);
        assert_true(length >= grain || loop->begun == 1);
        assert_true(loop->grain ? length / 2 < grain : length <= sixteenth);
        covered += length;
    }
    assert_true(loop->begun > 0 && covered == whole);
}

void assert_loop_succeeds(struct loop *loop) {
    assert_ok(run_loop(loop));
    assert_covered(loop, 0, (uint64_t)loop->length);
}

int threads_in(const struct loop *loop) {
    int threads = 0;
    REPEAT (loop->begun) {
        int first = 0;
        while (loop->pieces[first].thread != loop->pieces[round].thread)
            first++;
        threads += first == round;
    }
    return threads;
}

double sum_of_terms(size_t begin, size_t end) {
    double sum = 0;
    for (size_t i = begin; i < end; i++)
        sum += (i % 3 ? 1e9 : -2e9) / (double)(i % 1009 + 1);
    return sum;
}

#if LOOPS
static int run_piece(struct loop *loop, uint64_t begin, uint64_t end) {
    assert_true(TALLY(loop->abreast, 1) < loop->most_abreast);
    int index = TALLY(loop->begun, 1);
    assert_true(index < PIECE_LIMIT);
    loop->pieces[index] = (struct piece){begin, end, thread_id(), pool_worker_index()};
    if (loop->gate)
        wait_at_gate(loop->gate);
    int result = loop->body ? loop->body(loop, &loop->pieces[index]) : 0;
    TALLY(loop->abreast, -1);
    TALLY(loop->ended, 1);
    return result;
}

int visit(int64_t begin, int64_t end, struct loop *loop) {
    return run_piece(loop, (uint64_t)begin, (uint64_t)end);
}

void forget_visit(int64_t begin, int64_t end, struct loop *loop) {
    assert_true(begin == 0 && end == loop->length);
    loop->drops++;
}

#define VISITOR(type)                                                                              \
    void visit_##type(type from, type to, struct loop *loop) {                                     \
        run_piece(loop, (uint64_t)from, (uint64_t)to);                                             \
    }

VISITOR(int8_t)
VISITOR(uint8_t)
VISITOR(int16_t)
VISITOR(int32_t)
VISITOR(uint32_t)
VISITOR(uint64_t)

double add_up(size_t begin, size_t end, struct loop *loop) {
    run_piece(loop, begin, end);
    return sum_of_terms(begin, end);
}

struct route travel(int begin, int end, struct loop *loop) {
    run_piece(loop, (uint64_t)begin, (uint64_t)end);
    return (struct route){.from = begin, .to = end, .steps = 1};
}

struct route join_routes(struct route left, struct route right) {
    assert_true(STAT(max_size) > 0); /* which would hang under the pool's lock */
    return (struct route){left.from, right.to, left.steps + right.steps,
        left.is_broken || right.is_broken || left.to != right.from};
}

struct tally count_up(int begin, int end, struct loop *loop) {
    if (loop)
        run_piece(loop, (uint64_t)begin, (uint64_t)end);
    struct tally tally = {.route = {.from = begin, .to = end, .steps = 1}};
    for (int i = begin; i < end; i++)
        tally.bins[i % BINS]++;
    return tally;
}

struct tally add_tallies(struct tally left, struct tally right) {
    REPEAT (BINS)
        left.bins[round] += right.bins[round];
    left.route = join_routes(left.route, right.route);
    return left;
}
#endif
