/* pool_for: how many threads a loop gets, their slots, and when they give way to tasks. */
#include "support/suite.h"

/* The first few wait for each other. */
static int wait_for_neighbours(struct loop *loop, const struct piece *piece) {
    atomic_int *arrived = loop->data;
    if (piece->begin < (uint64_t)loop->most_abreast) {
        ++*arrived;
        AWAIT(*arrived == loop->most_abreast);
    }
    return 0;
}

TEST(costly_indices_that_lie_side_by_side_go_to_different_threads, HELPED_LOOPS) {
    struct loop *loop = new_loop(PIECE_LIMIT, 1, wait_for_neighbours);
    atomic_int arrived = 0;
    loop->data = &arrived;
    assert_loop_succeeds(loop);
}

TEST(a_loop_with_no_grain_gets_every_thread_before_any_piece_has_ended, HELPED_LOOPS) {
    REPEAT (6) {
        forget_loops();
        assert_loop_succeeds(new_loop(1000, 0, wait_for_all_threads));
        if (round % 2)
            await_workers_asleep();
    }
}

static int hold_own_slot(struct loop *loop, const struct piece *piece) {
    atomic_bool *is_taken = loop->data;
    unsigned slot = pool_loop_slot();
    assert_true(slot < (unsigned)loop->most_abreast && !atomic_exchange(&is_taken[slot], true));
    wait_for_all_threads(loop, piece);
    jitter((int)piece->begin, 3000);
    assert_int_equal(pool_loop_slot(), slot);
    is_taken[slot] = false;
    return 0;
}

TEST(a_wide_loop_gets_a_thread_and_a_slot_for_each_even_with_a_large_result, LOOPS, CONFIGURABLE,
    !SIZE_IS_FIXED) {
    enum { WIDE = 70 };
    reopen_with(with_core_size(WIDE));
    atomic_bool is_taken[WIDE] = {false};
    REPEAT (2) {
        struct loop *loop = new_loop(0, (size_t)round, hold_own_slot);
        loop->most_abreast = WIDE;
        loop->data = is_taken;
        assert_ok(pool_for(pool, NULL, pool_task_count_up(0, 2 * WIDE, loop), loop->grain));
        assert_int_equal(threads_in(loop), WIDE);
    }
}

static int report_slot(struct job *job) {
    (void)job;
    return (int)pool_loop_slot();
}

TEST(slots_stay_apart_while_helpers_come_and_go_and_are_zero_elsewhere, HELPED_LOOPS, QUEUES(1)) {
    atomic_bool is_taken[THREAD_LIMIT] = {false};
    struct loop *loop = new_loop(PIECE_LIMIT, 1, hold_own_slot);
    loop->data = is_taken;
    struct job *caller = enqueue(job_running(loop));
    struct job *task = job_doing(report_slot, NULL);
    await_pieces(loop, CORE);
    do
        assert_int_equal(result_of(task), 0);
    while (PEEK(loop->ended) < PIECE_LIMIT);
    assert_ok(outcome(caller));
    assert_int_equal(pool_loop_slot(), 0);
}

static int keep_slot_through_an_inner_loop(struct loop *loop, const struct piece *piece) {
    wait_for_all_threads(loop, piece);
    unsigned slot = pool_loop_slot();
    struct loop *inner = loop->data;
    assert_ok(pool_for(pool, NULL, pool_task_visit(0, 1, inner), 1));
    assert_int_equal(pool_loop_slot(), slot);
    return 0;
}

static int require_first_slot(struct loop *loop, const struct piece *piece) {
    (void)loop, (void)piece;
    assert_int_equal(pool_loop_slot(), 0);
    return 0;
}

TEST(an_inner_loop_has_slots_of_its_own, HELPED_LOOPS) {
    struct loop *outer = new_loop(CORE, 1, keep_slot_through_an_inner_loop);
    outer->data = new_loop(1, 1, require_first_slot);
    assert_loop_succeeds(outer);
}

/* After its first, no thread ends a piece until the job `data` has begun and all are back. */
static int wait_for_the_task(struct loop *loop, const struct piece *piece) {
    const struct job *task = loop->data;
    if (piece - loop->pieces >= CORE) {
        AWAIT(task->starts == 1);
        await_pieces(loop, 2 * CORE);
    }
    return 0;
}

/* Returns the calling task, once each core worker waits at the loop's gate. */
static struct job *fill_pool_with_a_loop(struct loop **loop, struct job *task) {
    *loop = held_loop(4L * CORE);
    (*loop)->body = wait_for_the_task;
    (*loop)->data = task;
    struct job *caller = enqueue(job_running(*loop));
    await_pieces(*loop, CORE);
    return caller;
}

static void assert_gives_way(struct loop *loop, struct job *caller) {
    release(loop->gate);
    assert_ok(outcome(caller));
    assert_ok(caller->future.result.work);
    assert_covered(loop, 0, (uint64_t)loop->length);
}

TEST(a_helper_gives_way_to_a_task_between_pieces_and_comes_back, HELPED_LOOPS, QUEUES(1)) {
    struct loop *loop = NULL;
    struct job *task = new_job();
    struct job *caller = fill_pool_with_a_loop(&loop, task);
    enqueue(task);
    assert_gives_way(loop, caller);
}

TEST(a_helper_gives_way_to_a_timer_that_is_due, HELPED_LOOPS, HOLDS_TIMERS(1), REAL_CLOCK) {
    struct loop *loop = NULL;
    struct job *timer = new_job();
    struct job *caller = fill_pool_with_a_loop(&loop, timer);
    schedule(timer, MILLISECOND);
    let_time_pass(BRIEFLY);
    assert_gives_way(loop, caller);
}

/* Slow until the job `data` has begun. The last piece fails if it has not. */
static int let_the_submitter_try(struct loop *loop, const struct piece *piece) {
    (void)piece;
    const struct job *task = loop->data;
    if (task->starts == 0)
        pool_sleep(MILLISECOND);
    return task->starts == 0 && PEEK(loop->begun) == loop->length ? -1 : 0;
}

TEST(a_helper_gives_way_to_a_submitter_that_waits_for_a_worker, HELPED_LOOPS, HANDOFF_QUEUE,
    BLOCK_POLICY, CORE == MAX, REAL_CLOCK) {
    struct loop *loop = held_loop(PIECE_LIMIT);
    struct job *task = loop->data = new_job();
    loop->body = let_the_submitter_try;
    struct job *caller = enqueue(job_running(loop));
    await_pieces(loop, CORE);
    struct call *submitter = blocked_in(submit, task);
    assert_gives_way(loop, caller);
    assert_ok(finish(submitter));
}

TEST(a_second_loop_gets_the_workers_that_the_first_leaves, HELPED_LOOPS, CORE > 2, !LEAVES_LOOPS) {
    struct loop *first = held_loop(2);
    struct call *caller = in_background(run_its_loop, job_running(first));
    await_pieces(first, 2);
    REPEAT (4)
        assert_loop_succeeds(new_loop(4L * CORE, (size_t)round % 2, wait_for_all_threads));
    release(first->gate);
    assert_ok(finish(caller));
}

TEST(after_shutdown_a_tasks_loop_still_gets_every_thread, HELPED_LOOPS) {
    struct loop *loop = new_loop(4L * CORE, 1, wait_for_all_threads);
    struct job *job = job_running(loop);
    job->held = true;
    start(job);
    pool_shutdown(pool);
    release(job);
    assert_ok(outcome(job));
    assert_int_equal(threads_in(loop), CORE);
}
