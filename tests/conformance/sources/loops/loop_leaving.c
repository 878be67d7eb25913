/* pool_for from outside a pool with on_thread_start: only workers run its pieces. */
#include "support/suite.h"

static int require_a_worker(struct loop *loop, const struct piece *piece) {
    (void)loop;
    assert_true(piece->worker >= 0);
    return 0;
}

TEST(a_loop_from_outside_runs_only_where_on_thread_start_has_run, LEAVES_LOOPS) {
    REPEAT (40) {
        forget_loops();
        assert_loop_succeeds(new_loop(round + 1, 1, require_a_worker));
    }
}

TEST(a_loop_from_outside_waits_for_a_busy_worker_even_through_a_shutdown, LEAVES_LOOPS, QUEUES(0)) {
    struct job *running = occupy();
    struct loop *loop = new_loop(100, 0, require_a_worker);
    struct call *caller = blocked_in(run_its_loop, job_running(loop));
    pool_shutdown(pool);
    assert_int_equal(loop->begun, 0);
    release(running);
    assert_ok(finish(caller));
    assert_covered(loop, 0, 100);
}

static int come_again_until_it_has_run(struct job *job) {
    const struct loop *loop = job->data;
    if (PEEK(loop->ended) == 0)
        assert_ok(record(job, pool_try_execute(pool, task_of(job), 0)));
    return 0;
}

TEST(tasks_that_keep_coming_do_not_starve_a_loop_from_outside, LEAVES_LOOPS, QUEUES(2)) {
    struct job *running = occupy();
    struct loop *loop = new_loop(100, 0, require_a_worker);
    assert_ok(execute_patiently(job_doing(come_again_until_it_has_run, loop)));
    struct call *caller = blocked_in(run_its_loop, job_running(loop));
    release(running);
    assert_ok(finish(caller));
    assert_covered(loop, 0, 100);
    release_all();
    assert_ok(await_idle(NULL));
}

static int fail_in_the_hook(struct job *job) {
    (void)job;
    return -1;
}

TEST(a_loop_from_outside_gives_eagain_when_no_worker_can_start, LEAVES_LOOPS, STARTS_LAZILY) {
    struct loop *loop = new_loop(100, 0, NULL);
    fail_requests_from(THREADS, 1);
    assert_int_equal(run_loop(loop), EAGAIN);
    stop_failing();
    set_probe(THREAD_START, fail_in_the_hook);
    assert_int_equal(run_loop(loop), EAGAIN);
    assert_int_equal(loop->begun, 0);
    assert_ok(pool_await_idle(pool, 0));
    set_probe(THREAD_START, NULL);
    assert_loop_succeeds(loop);
}
