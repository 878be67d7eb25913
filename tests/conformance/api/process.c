/* The pool as a guest in its process: other pools, signal handlers and fork(). */
#include "support/suite.h"

TEST(stopping_and_destroying_one_pool_leaves_another_running, ANY_POOL) {
    struct job *running = hold_workers(1);
    pool_executor *other;
    assert_ok(create_pool(&other));
    struct job *job = stoppable_job();
    assert_ok(record(job, pool_execute(other, task_of(job))));
    pool_shutdown_now(other, NULL, 0);
    assert_ok(pool_destroy(other));
    assert_false(pool_is_shutdown(pool));
    release(running);
    assert_ok(outcome(running));
    assert_false(running->stopped);
    assert_ok(outcome(enqueue(new_job())));
    assert_int_equal(STAT(accepted), 2);
}

#if ON_POSIX
#include <signal.h>
#include <sys/wait.h>

/* A child starts with its parent's counts, and _exit would lose its own. */
#ifdef UNDER_GCOV
#include <gcov.h>
#define forget_coverage __gcov_reset
#define save_coverage __gcov_dump
#else
#define forget_coverage() (void)0
#define save_coverage() (void)0
#endif

TEST(a_pool_installs_no_signal_handler, ANY_POOL) {
    assert_ok(outcome(enqueue(new_job())));
    const int signals[] = {
        SIGHUP, SIGINT, SIGTERM, SIGUSR1, SIGUSR2, SIGURG, SIGCHLD, A_RARE_SIGNAL};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        struct sigaction action;
        assert_ok(sigaction(signals[i], NULL, &action));
        assert_true(action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN);
    }
}

static void run_child(void (*child_main)(void)) {
    pid_t child = fork();
    if (child == 0) {
        alarm(WATCHDOG_SECONDS);
        forget_coverage();
        child_main();
        save_coverage();
        _exit(EXIT_SUCCESS);
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_ok(status);
}

static void assert_child_succeeds(void (*child_main)(void)) {
    hold_workers(ABREAST);
    /* A sanitizer's own locks must be free at the fork. */
    await_workers_asleep();
    run_child(child_main);
}

static void leave_by_exit(void) {
    exit(EXIT_SUCCESS);
}

static void use_a_new_pool(void) {
    assert_ok(create_pool(&pool));
    assert_ok(outcome(enqueue(new_job())));
    assert_ok(destroy(NULL));
}

/* At exit the sanitizers look for the parent's threads, which the child does not have. */
TEST(a_forked_child_exits_cleanly, !UNDER_TSAN, !UNDER_ASAN) {
    assert_child_succeeds(leave_by_exit);
}

/* Neither ThreadSanitizer nor qemu-user can start threads in the child of a threaded process. */
TEST(a_forked_child_can_make_its_own_pool, !UNDER_TSAN, !UNDER_QEMU) {
    assert_child_succeeds(use_a_new_pool);
}

static struct job *parents_finished, *parents_running, *parents_queued;

static void hand_in_to_the_parents_pool(void) {
    struct job *job = new_job();
    pool_task task = task_of(job);
    size_t count = 1;
    assert_int_equal(pool_execute(pool, task), ESHUTDOWN);
    assert_int_equal(pool_try_submit(pool, &job->future, task, POOL_FOREVER), ESHUTDOWN);
    assert_int_equal(pool_get(&job->future, POOL_FOREVER), ECANCELED);
    assert_int_equal(pool_invoke(pool, &job->future, task), ESHUTDOWN);
    assert_int_equal(pool_execute_all(pool, &task, 1, &count), ESHUTDOWN);
    assert_int_equal(count, 0);
    assert_int_equal(pool_execute(pool, (pool_task){.kind = (pool_kind)-1}), EINVAL);
    if (TIMERS)
        assert_int_equal(pool_schedule(pool, NULL, task, 0), ESHUTDOWN);
    if (GROUPS)
        assert_int_equal(pool_group_then(pool, new_group(), task), ESHUTDOWN);
    if (LOOPS)
        assert_int_equal(run_loop(new_loop(10, 0, NULL)), ESHUTDOWN);
    assert_int_equal(job->drops, 0);
    assert_int_equal(pool_invoke_all(pool, &job->future, &task, 1, POOL_FOREVER), ESHUTDOWN);
    assert_int_equal(pool_invoke_any(pool, &job->future, &task, 1, POOL_FOREVER, NULL), ESHUTDOWN);
    assert_int_equal(state_of(job), POOL_CANCELLED);
    assert_int_equal(job->drops, 2);
    assert_int_equal(job->starts, 0);
}

static void wait_on_the_parents_pool(void) {
    pool_future *done;
    assert_ok(pool_get(&parents_finished->future, POOL_FOREVER));
    assert_int_equal(pool_get(&parents_running->future, POOL_FOREVER), ESHUTDOWN);
    assert_int_equal(pool_cancel(&parents_running->future, true), ESHUTDOWN);
    assert_int_equal(pool_await_idle(pool, POOL_FOREVER), ESHUTDOWN);
    assert_int_equal(pool_await_termination(pool, POOL_FOREVER), ESHUTDOWN);
    assert_int_equal(pool_prestart(pool), ESHUTDOWN);
    if (COMPLETIONS)
        assert_int_equal(pool_take(pool, &done, POOL_FOREVER), ESHUTDOWN);
    if (GROUPS)
        assert_int_equal(pool_group_wait(pool, new_group(), POOL_FOREVER), ESHUTDOWN);
    if (LANES) {
        assert_int_equal(pool_lane_await_idle(pool, new_lane(1, 0), POOL_FOREVER), ESHUTDOWN);
        assert_int_equal(pool_lane_take(pool, new_lane(1, 0), &done, POOL_FOREVER), ESHUTDOWN);
    }
    if (RESIZABLE) {
        assert_int_equal(pool_resize(pool, 1, 1), ESHUTDOWN);
        assert_int_equal(pool_set_keep_alive(pool, SECOND), ESHUTDOWN);
    }
    if (METRICS)
        assert_int_equal(pool_write_metrics(pool, stdout), ESHUTDOWN);
    if (TRACE > 0)
        assert_int_equal(pool_write_trace(pool, stdout), ESHUTDOWN);
    if (MANUAL_CLOCK)
        assert_int_equal(pool_advance(pool, 1), ESHUTDOWN);
}

static void use_the_parents_pool(void) {
    hand_in_to_the_parents_pool();
    wait_on_the_parents_pool();
    assert_true(pool_is_shutdown(pool) && pool_is_terminated(pool));
    assert_int_equal(STAT(workers), 0);
    pool_shutdown(pool);
    assert_int_equal(pool_shutdown_now(pool, NULL, 0), 0);
    assert_ok(pool_destroy(pool));
    assert_true(!parents_queued || parents_queued->starts + parents_queued->drops == 0);
    assert_int_equal(calls_of(TERMINATED), 0);
    assert_int_equal(pool_get(&parents_running->future, POOL_FOREVER), ESHUTDOWN);
}

static void leave_work_unfinished(void) {
    parents_finished = enqueue(new_job());
    assert_ok(outcome(parents_finished));
    parents_running = QUEUES(1) ? occupy() : hold_workers(1);
    parents_queued = QUEUES(1) ? fill(1) : NULL;
    await_workers_asleep();
}

TEST(in_a_forked_child_the_parents_pool_is_shut_down_and_runs_or_drops_nothing, ANY_POOL) {
    leave_work_unfinished();
    run_child(use_the_parents_pool);
    release_all();
    assert_ok(outcome(parents_running));
    assert_ok(await_idle(NULL));
    assert_ok(outcome(enqueue(new_job())));
}

static int keep_taking_locks(struct job *job) {
    while (PEEK(job->starts) == 0) {
        pool_get_stats(pool);
        pool_cancel(&parents_running->future, false);
        if (TIMERS)
            pool_get_delay(&parents_running->future);
    }
    return 0;
}

TEST(a_forked_child_is_not_held_up_by_a_lock_of_the_parents_pool, !UNDER_TSAN, !UNDER_ASAN,
    !UNDER_QEMU) {
    leave_work_unfinished();
    struct job *stopper = new_job();
    struct call *rival = in_background(keep_taking_locks, stopper);
    REPEAT (30)
        run_child(use_the_parents_pool);
    stopper->starts = 1;
    assert_ok(finish(rival));
}
#endif
