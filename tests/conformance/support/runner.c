/* Runs the registered tests, or those whose names contain the argument, and prints a verdict for
 * each. A failure leaves threads behind, so it ends the process that runs the tests; a fresh one
 * carries on with the next. */
#include "harness.h"
#include "waiting.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TEST_LIMIT = 512 };

static struct test registered[TEST_LIMIT];
static size_t registered_count;
static size_t *finished; /* shared with the process that runs the tests */
static struct sigaction crash_handler;

void register_test(struct test test) {
    assert_true(registered_count < TEST_LIMIT);
    registered[registered_count++] = test;
}

static void say(const char *text) {
    assert_true(write(STDERR_FILENO, text, strlen(text)) >= 0);
}

static void bark(int signal_number) {
    (void)signal_number;
    say("watchdog: the test hangs, last seen at ");
    say(last_wait());
    say("\n");
    _exit(EXIT_FAILURE);
}

static void run_one(void **state) {
    const struct test *test = *state;
    /* cmocka's handler would hide a sanitizer's report and the core dump. */
    sigaction(SIGSEGV, &crash_handler, NULL);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = bark}, NULL);
    alarm(WATCHDOG_SECONDS);
    note_wait("its start");
    set_up();
    test->body();
    tear_down();
    printf("passed %s\n", test->name);
    ++*finished;
}

static bool run_in_child(const struct CMUnitTest *tests, size_t count) {
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0)
        exit(_cmocka_run_group_tests("conformance", tests, count, NULL, NULL));
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    if (WIFSIGNALED(status))
        printf("\nended by signal %d\n", WTERMSIG(status));
    return status == 0;
}

static size_t select_tests(struct CMUnitTest *tests, const char *filter) {
    size_t count = 0;
    for (struct test *test = registered; test < registered + registered_count; test++) {
        if (!strstr(test->name, filter))
            continue;
        if (test->body)
            tests[count++] = (struct CMUnitTest){
                .name = test->name, .test_func = run_one, .initial_state = test};
        else
            printf("skipped %s: needs %s\n", test->name, test->needs);
    }
    return count;
}

int main(int argc, char **argv) {
    assert_int_equal(setvbuf(stdout, NULL, _IOLBF, 0), 0);
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    sigaction(SIGSEGV, NULL, &crash_handler);
    finished =
        mmap(NULL, sizeof *finished, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    assert_true(finished != MAP_FAILED);

    static struct CMUnitTest tests[TEST_LIMIT];
    size_t count = select_tests(tests, argc > 1 ? argv[1] : "");
    int status = EXIT_SUCCESS;
    while (*finished < count) {
        size_t first = *finished;
        if (run_in_child(tests + first, count - first) && *finished == count)
            break;
        printf("failed %s\n", *finished < count ? tests[*finished].name : "at_exit");
        ++*finished;
        status = EXIT_FAILURE;
    }
    return status;
}
