/* pool_for: how a range is cut, and how the results of its pieces are combined. */
#include "support/suite.h"

/* Forgets all others. */
static struct loop *only_loop(int64_t length, size_t grain) {
    forget_loops();
    return new_loop(length, grain, NULL);
}

/* The grain, or 0 if a loop could not list all the pieces. */
static size_t fitting_grain(uint64_t length, size_t grain) {
    return grain > 0 && length / grain <= PIECE_LIMIT ? grain : 0;
}

TEST(pieces_cover_a_range_once_and_their_lengths_suit_the_grain, LOOPS) {
    const int64_t lengths[] = {1, 2, 3, 15, 16, 17, 63, 65, 257, 1000, 65535, 65537, INT64_MAX};
    const size_t grains[] = {0, 1, 2, 3, 7, 16, 501, 1000, 40000, SIZE_MAX / 2 + 1, SIZE_MAX};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++)
        for (size_t j = 0; j < sizeof grains / sizeof *grains; j++)
            if (fitting_grain((uint64_t)lengths[i], grains[j]) == grains[j])
                assert_loop_succeeds(only_loop(lengths[i], grains[j]));
}

static int fail_at_once(struct loop *loop, const struct piece *piece) {
    (void)loop, (void)piece;
    return -1;
}

TEST(the_grain_bounds_a_piece_of_the_longest_range, LOOPS) {
    for (size_t grain = 1; grain <= 3; grain++) {
        struct loop *loop = new_loop(0, grain, fail_at_once);
        assert_int_equal(
            pool_for(pool, NULL, pool_task_visit(INT64_MIN, INT64_MAX, loop), grain), EIO);
        REPEAT (loop->begun)
            assert_int_equal((loop->pieces[round].end - loop->pieces[round].begin) / grain, 1);
    }
}

#define assert_covers(task, begin, end, grain)                                                     \
    do {                                                                                           \
        struct loop *loop = only_loop(0, grain);                                                   \
        assert_ok(pool_for(pool, NULL, pool_task_##task(begin, end, loop), grain));                \
        assert_covered(loop, (uint64_t)(begin), (uint64_t)(end));                                  \
    } while (0)

#define assert_reaches_limits(task, least, most)                                                   \
    do {                                                                                           \
        assert_covers(                                                                             \
            task, least, most, fitting_grain((uint64_t)(most) - (uint64_t)(least), grain));        \
        assert_covers(task, least, (least) + 37, grain);                                           \
        assert_covers(task, (most)-37, most, grain);                                               \
    } while (0)

TEST(a_range_may_reach_both_limits_of_its_type, LOOPS) {
    const size_t grains[] = {0, 1, 5, 200, SIZE_MAX / 3};
    REPEAT (5) {
        size_t grain = grains[round];
        assert_reaches_limits(visit_int8_t, INT8_MIN, INT8_MAX);
        assert_reaches_limits(visit_uint8_t, 0, UINT8_MAX);
        assert_reaches_limits(visit_int16_t, INT16_MIN, INT16_MAX);
        assert_reaches_limits(visit_int32_t, INT32_MIN, INT32_MAX);
        assert_reaches_limits(visit_uint32_t, 0, UINT32_MAX);
        assert_reaches_limits(visit, INT64_MIN, INT64_MAX);
        assert_reaches_limits(visit_uint64_t, 0, UINT64_MAX);
    }
}

#define assert_one_empty_call(task, from, to)                                                      \
    do {                                                                                           \
        struct loop *loop = only_loop(0, 1);                                                       \
        assert_ok(pool_for(pool, NULL, pool_task_##task(from, to, loop), (size_t)round));          \
        assert_int_equal(loop->begun, 1);                                                          \
        assert_covered(loop, (uint64_t)(from), (uint64_t)(from));                                  \
    } while (0)

TEST(an_empty_or_reversed_range_is_one_call_on_its_beginning, LOOPS) {
    REPEAT (3) {
        assert_one_empty_call(visit, 0, 0);
        assert_one_empty_call(visit, 5, -5);
        assert_one_empty_call(visit, INT64_MAX, INT64_MIN);
        assert_one_empty_call(visit_int8_t, -1, INT8_MIN);
        assert_one_empty_call(visit_uint8_t, UINT8_MAX, 0);
        assert_one_empty_call(visit_uint64_t, UINT64_MAX, UINT64_MAX);
        assert_one_empty_call(visit_uint64_t, UINT64_MAX, 1);
    }
}

TEST(handed_in_by_another_call_a_range_task_is_an_ordinary_one, LOOPS, QUEUES(1)) {
    struct loop *loop = new_loop(1000, 1, NULL);
    assert_ok(pool_invoke(pool, &loop->future, pool_task_visit(9, 2, loop)));
    assert_int_equal(loop->begun, 1);
    assert_true(loop->pieces->begin == 9 && loop->pieces->end == 2 && loop->pieces->worker >= 0);
    assert_ok(await_idle(NULL));
    assert_int_equal(STAT(completed), 1);

    occupy();
    assert_ok(pool_submit(pool, &loop->future, pool_task_visit(0, loop->length, loop)));
    assert_ok(pool_cancel(&loop->future, false));
    assert_int_equal(loop->drops, 1);
}

TEST(a_loop_needs_a_pool_and_a_range_task, LOOPS) {
    struct job *job = new_job();
    assert_int_equal(pool_for(pool, &job->future, task_of(job), 0), EINVAL);
    assert_int_equal(pool_for(pool, NULL, task_of(job), 0), EINVAL);
    assert_untouched(job);

    struct loop *loop = new_loop(10, 0, NULL);
    pool_task task = pool_task_visit(0, loop->length, loop);
    assert_int_equal(pool_for(NULL, &loop->future, task, 0), EINVAL);
    task.kind = (pool_kind)1000;
    assert_int_equal(pool_for(pool, &loop->future, task, 0), EINVAL);
    assert_int_equal(pool_get(&loop->future, 0), ECANCELED);
    assert_int_equal(loop->begun + loop->drops + STAT(rejected), 0);
}

static int give_own_end(struct loop *loop, const struct piece *piece) {
    (void)loop;
    return (int)piece->end;
}

TEST(without_reduce_the_result_is_that_of_one_piece, LOOPS) {
    struct loop *loop = new_loop(1000, 100, give_own_end);
    memset(&loop->future, 0xA5, sizeof loop->future);
    assert_loop_succeeds(loop);
    assert_ok(pool_get(&loop->future, 0));
    assert_int_equal(loop->future.error, 0);
    int matches = 0;
    REPEAT (loop->begun)
        matches += (int)loop->pieces[round].end == LOOP_RESULT(loop, visit, int);
    assert_int_equal(matches, 1);
}

/* Keeps the caller's piece from ending before each other thread has one. */
static int wait_for_company(struct loop *loop, const struct piece *piece) {
    (void)piece;
    await_pieces(loop, LESSER(loop->most_abreast, 4));
    return 0;
}

TEST(a_reduction_takes_each_piece_once_and_keeps_left_and_right_apart, LOOPS) {
    REPEAT (32) {
        int begin = 20 - round, end = begin + round * round;
        struct loop *loop = only_loop(0, (size_t)round % 4);
        loop->body = round >= 8 ? wait_for_company : NULL;
        assert_ok(pool_for(pool, &loop->future, pool_task_travel(begin, end, loop), loop->grain));
        struct route route = LOOP_RESULT(loop, travel, struct route);
        assert_true(route.from == begin && route.to == end && !route.is_broken);
        assert_int_equal(route.steps, loop->begun);
    }
}

TEST(a_reduction_may_have_a_large_result_or_no_future, LOOPS) {
    REPEAT (20) {
        int end = BINS * (round + 1);
        struct loop *loop = only_loop(0, (size_t)round % 3 * 4);
        pool_future *future = round % 5 ? &loop->future : NULL;
        assert_ok(pool_for(pool, future, pool_task_count_up(0, end, loop), loop->grain));
        assert_covered(loop, 0, (uint64_t)end);
        for (int bin = 0; future && bin < BINS; bin++)
            assert_int_equal(LOOP_RESULT(loop, count_up, struct tally).bins[bin], round + 1);
    }
}

static int count_up_by_one(int end) {
    struct loop *loop = only_loop(end, 1);
    int error = pool_for(pool, &loop->future, pool_task_count_up(0, end, NULL), 1);
    assert_int_equal(pool_get_state(&loop->future), error ? POOL_CANCELLED : POOL_SUCCEEDED);
    if (!error) {
        struct route route = LOOP_RESULT(loop, count_up, struct tally).route;
        assert_true(route.from == 0 && route.to == end && route.steps == end && !route.is_broken);
    }
    return error;
}

TEST(a_reduction_whose_results_need_memory_gives_enomem_without_it, LOOPS) {
    fail_requests_from(MEMORY, 1);
    assert_int_equal(count_up_by_one(100), ENOMEM);
    stop_failing();
    assert_ok(count_up_by_one(100));
}

TEST(a_reduction_with_more_results_than_it_keeps_at_once_stays_in_order, LOOPS) {
    const int at_once = (16 << 20) / (int)sizeof(struct tally);
    assert_ok(count_up_by_one(2 * at_once + 1));
}

enum { TERMS = 100003 };

/* The bits of a sum that `threads` take part in. */
static uint64_t bits_of_sum(pool_executor *executor, size_t grain, int threads) {
    struct loop *loop = only_loop(TERMS, grain);
    loop->body = wait_for_company;
    loop->most_abreast = threads;
    assert_ok(pool_for(executor, &loop->future, pool_task_add_up(0, TERMS, loop), grain));
    double sum = LOOP_RESULT(loop, add_up, double);
    double error = sum - sum_of_terms(0, TERMS);
    assert_true(error > -1 && error < 1);
    uint64_t bits;
    memcpy(&bits, &sum, sizeof bits);
    return bits;
}

TEST(a_floating_point_sum_has_the_same_bits_on_any_number_of_workers, HELPED_LOOPS, QUEUES(0)) {
    const size_t grains[] = {0, 1000, 7777};
    uint64_t bits[3];
    struct job *running = occupy();
    if (LEAVES_LOOPS)
        release(running);
    REPEAT (3)
        bits[round] = bits_of_sum(pool, grains[round], 1);
    assert_true(bits[0] != bits[1] || bits[1] != bits[2]); /* so the grouping matters */

    release_all();
    REPEAT (9)
        assert_true(bits_of_sum(pool, grains[round % 3], CORE) == bits[round % 3]);
    for (unsigned size = 1; RESIZABLE && size <= 5; size += 2) {
        assert_ok(pool_resize(pool, size, size));
        REPEAT (3)
            assert_true(bits_of_sum(pool, grains[round], (int)size) == bits[round]);
    }
}
