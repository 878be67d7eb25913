/* pool_for: failures, stop requests and shutdown. */
#include "support/suite.h"

enum { MANY_PIECES = 16 * THREAD_LIMIT };

/* The pieces that a loop begins while each waits at its gate. */
#define FIRST_PIECES LESSER(GREATER(CORE, 1), 16)

static int fail_with_own_end(struct loop *loop, const struct piece *piece) {
    (void)loop;
    errno = 1000 + (int)piece->end;
    return -(int)piece->end;
}

TEST(a_failed_piece_ends_the_loop_with_its_result_and_errno, LOOPS, CORE < 16) {
    REPEAT (20) {
        forget_loops();
        struct loop *loop = new_loop(MANY_PIECES, 1, fail_with_own_end);
        loop->gate = round % 2 ? new_job() : NULL;
        struct call *caller = in_background(run_its_loop, job_running(loop));
        await_pieces(loop, loop->gate ? FIRST_PIECES : 0);
        release_all();
        assert_int_equal(finish(caller), EIO);
        assert_int_equal(pool_get(&loop->future, 0), EIO);
        assert_int_equal(loop->begun, threads_in(loop));
        assert_true(LOOP_RESULT(loop, visit, int) < 0);
        assert_int_equal(loop->future.error, 1000 - LOOP_RESULT(loop, visit, int));
    }
}

static int fail_if_last(struct loop *loop, const struct piece *piece) {
    return piece->end == (uint64_t)loop->length ? fail_with_own_end(loop, piece) : 1;
}

TEST(one_failed_piece_outweighs_all_that_succeed, LOOPS) {
    struct loop *loop = new_loop(100, 1, fail_if_last);
    assert_int_equal(run_loop(loop), EIO);
    assert_int_equal(LOOP_RESULT(loop, visit, int), -100);
    assert_int_equal(loop->future.error, 1100);
    assert_int_equal(pool_for(pool, NULL, pool_task_visit(0, 100, loop), 0), EIO);
}

TEST(the_fails_test_sees_the_range_of_the_piece, LOOPS) {
    pool_task task = pool_task_visit(FAILING_START - 5, FAILING_START + 5, new_loop(0, 1, NULL));
    assert_int_equal(pool_for(pool, NULL, task, 1), EIO);
    assert_ok(pool_for(pool, NULL, task, 10));
}

TEST(shutdown_now_skips_the_pieces_that_have_not_begun, LOOPS, CORE < 16) {
    struct loop *loop = held_loop(MANY_PIECES);
    struct call *caller = in_background(run_its_loop, job_running(loop));
    await_pieces(loop, FIRST_PIECES);
    assert_int_equal(stop_now(), 0);
    assert_false(pool_is_terminated(pool));
    release(loop->gate);
    assert_int_equal(finish(caller), ECANCELED);
    assert_int_equal(loop->begun, FIRST_PIECES);
}

/* Gives the `value` of the job `data`. */
static int sleep_until_asked_to_stop(struct loop *loop, const struct piece *piece) {
    (void)piece;
    assert_int_equal(pool_sleep(POOL_FOREVER), ECANCELED);
    assert_true(pool_stop_requested());
    return ((struct job *)loop->data)->value;
}

static struct loop *stoppable_loop(struct job *verdict) {
    struct loop *loop = new_loop(MANY_PIECES, 1, sleep_until_asked_to_stop);
    loop->data = verdict;
    return loop;
}

static int interrupt_at(struct job *job, struct loop *loop, int pieces) {
    enqueue(job);
    await_pieces(loop, pieces);
    assert_int_equal(pool_cancel(&job->future, true), EBUSY);
    outcome(job);
    assert_int_equal(loop->begun, pieces);
    return job->future.result.work;
}

TEST(a_stop_request_to_the_calling_task_reaches_its_pieces_and_skips_the_rest, LOOPS, CORE < 16) {
    struct loop *loop = stoppable_loop(new_job());
    assert_int_equal(interrupt_at(job_running(loop), loop, FIRST_PIECES), ECANCELED);
    assert_loop_succeeds(new_loop(1000, 0, NULL));
}

TEST(a_failure_outranks_a_stop_request, LOOPS, CORE < 16) {
    struct loop *loop = stoppable_loop(failing_job());
    assert_int_equal(interrupt_at(job_running(loop), loop, FIRST_PIECES), EIO);
}

static int run_the_inner_loop(struct loop *loop, const struct piece *piece) {
    (void)piece;
    return run_loop(loop->data);
}

TEST(a_stop_request_reaches_the_pieces_of_an_inner_loop, LOOPS, CORE < 16) {
    struct loop *outer = new_loop(1, 1, run_the_inner_loop);
    struct loop *inner = outer->data = stoppable_loop(new_job());
    interrupt_at(job_running(outer), inner, FIRST_PIECES);
    assert_int_equal(pool_get(&inner->future, 0), ECANCELED);
}

static int fork_and_wait_for_a_thief(struct job *job) {
    struct job *child = job->data;
    record(child, 0);
    pool_fork(&child->future, task_of(child));
    AWAIT(child->starts == 1);
    assert_ok(pool_join(&child->future));
    return child->future.result.work;
}

TEST(a_stop_request_reaches_the_pieces_of_a_stolen_forks_loop, HELPED_LOOPS, STEALING_QUEUE,
    CORE < 16) {
    struct loop *loop = stoppable_loop(new_job());
    struct job *root = job_doing(fork_and_wait_for_a_thief, job_running(loop));
    enqueue(root);
    await_pieces(loop, CORE - 1);
    assert_int_equal(pool_cancel(&root->future, true), EBUSY);
    assert_ok(outcome(root));
    assert_int_equal(root->future.result.work, ECANCELED);
}

TEST(a_task_that_was_asked_to_stop_begins_no_piece, LOOPS) {
    REPEAT (2) {
        struct loop *loop = new_loop(100, 0, NULL);
        struct job *job = job_running(loop);
        job->held = true;
        start(job);
        assert_int_equal(round ? stop_now() : pool_cancel(&job->future, true), round ? 0 : EBUSY);
        release(job);
        assert_ok(outcome(job));
        assert_int_equal(job->future.result.work, ECANCELED);
        assert_int_equal(loop->begun, 0);
    }
}

TEST(after_shutdown_only_the_pools_own_tasks_may_start_a_loop, LOOPS) {
    struct loop *loop = new_loop(100, 0, NULL);
    struct job *job = job_running(loop);
    job->held = true;
    start(job);
    pool_shutdown(pool);
    assert_int_equal(run_loop(loop), ESHUTDOWN);
    assert_int_equal(loop->begun, 0);
    release(job);
    assert_ok(outcome(job));
    assert_ok(job->future.result.work);
    assert_covered(loop, 0, 100);
    terminate();
    assert_int_equal(run_loop(loop), ESHUTDOWN);
}

static int start_the_inner_loop(struct loop *loop, const struct piece *piece) {
    (void)piece;
    return -pool_for(pool, NULL, pool_task_visit(0, 3, loop->data), 1);
}

TEST(a_loop_outlasts_a_shutdown_and_its_pieces_may_start_others, LOOPS, CORE < 16) {
    struct loop *loop = held_loop(16);
    struct loop *inner = loop->data = new_loop(3, 1, NULL);
    inner->most_abreast = PEAK + 1;
    loop->body = start_the_inner_loop;
    struct call *caller = in_background(run_its_loop, job_running(loop));
    await_pieces(loop, FIRST_PIECES);
    pool_shutdown(pool);
    release(loop->gate);
    assert_ok(finish(caller));
    assert_int_equal(inner->ended, 16 * 3);
}

TEST(while_a_loop_runs_the_pool_is_not_idle, LOOPS) {
    struct loop *loop = held_loop(1);
    struct call *caller = in_background(run_its_loop, job_running(loop));
    await_pieces(loop, 1);
    assert_int_equal(pool_await_idle(pool, BRIEFLY), ETIMEDOUT);
    struct call *waiter = blocked_in(await_idle, NULL);
    release(loop->gate);
    assert_ok(finish(waiter));
    assert_ok(pool_get(&loop->future, 0));
    assert_ok(finish(caller));
}

TEST(destroy_waits_for_a_loop, LOOPS, CORE < 16) {
    REPEAT (2) {
        struct loop *loop = held_loop(round ? 16 : 1);
        struct call *caller = in_background(run_its_loop, job_running(loop));
        await_pieces(loop, round ? FIRST_PIECES : 1);
        struct call *destroyer = blocked_in(destroy, NULL);
        release(loop->gate);
        assert_ok(finish(destroyer));
        assert_ok(finish(caller));
        pool_is_gone();
        reopen_pool();
    }
}

static int loop_until_refused(struct job *job) {
    int status = 0;
    while (status == 0) {
        struct loop loop = {.length = 8, .grain = 1, .most_abreast = GREATER(CORE, 1)};
        status = run_loop(&loop);
        assert_true(status == ECANCELED || loop.ended == (status == 0 ? 8 : 0));
        job->starts++;
    }
    return status;
}

TEST(a_shutdown_may_come_at_any_point_of_a_loop, LOOPS) {
    REPEAT (20) {
        struct job *job = new_job();
        struct call *caller = in_background(loop_until_refused, job);
        AWAIT(job->starts > 0);
        jitter(round, 20000);
        if (round % 2)
            stop_now();
        terminate();
        int status = finish(caller);
        assert_true(status == ESHUTDOWN || (status == ECANCELED && round % 2));
        reopen_pool();
    }
}
