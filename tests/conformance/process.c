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

static void assert_child_succeeds(void (*child_main)(void)) {
    hold_workers(ABREAST);
    /* A sanitizer's own locks must be free at the fork. */
    await_workers_asleep();
    pid_t child = fork();
    if (child == 0) {
        alarm(WATCHDOG_SECONDS);
        child_main();
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_ok(status);
}

static void leave_by_exit(void) {
    exit(EXIT_SUCCESS);
}

static void use_a_new_pool(void) {
    assert_ok(create_pool(&pool));
    assert_ok(outcome(enqueue(new_job())));
    assert_ok(destroy(NULL));
    _exit(EXIT_SUCCESS);
}

/* At exit the sanitizers look for the parent's threads, which the child does not have. */
TEST(a_forked_child_exits_cleanly, !UNDER_TSAN, !UNDER_ASAN) {
    assert_child_succeeds(leave_by_exit);
}

/* Neither ThreadSanitizer nor qemu-user can start threads in the child of a threaded process. */
TEST(a_forked_child_can_make_its_own_pool, !UNDER_TSAN, !UNDER_QEMU) {
    assert_child_succeeds(use_a_new_pool);
}
#endif
