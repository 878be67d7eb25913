/* Runs the registered tests, and prints a verdict for each:
 *
 *   PROGRAM [TEXT [FIRST]]   those whose names contain the text, from that number on
 *
 * A failure leaves threads behind, so it ends the process. run.lua carries on with the next test.
 */
#include "harness.h"
#include "system.h"
#include "waiting.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { TEST_LIMIT = 2048 };

static struct test registered[TEST_LIMIT];
static size_t registered_count;

void register_test(struct test test) {
    assert_true(registered_count < TEST_LIMIT);
    registered[registered_count++] = test;
}

static void say(const char *text) {
    assert_true(write(STDERR_FILENO, text, (unsigned)strlen(text)) >= 0);
}

void bark(void) {
    say("watchdog: the test hangs, last seen at ");
    say(last_wait());
    say("\n");
    _exit(EXIT_FAILURE);
}

/* For the stand-ins of left_out.lua. */
_Noreturn void leave_out(const char *call) {
    printf("left out %s\n", call);
    (void)fflush(stdout);
    _exit(EXIT_FAILURE);
}

#if ON_POSIX
static struct sigaction crash_handler;

static void run_out(int signal_number) {
    (void)signal_number;
    bark();
}

void wind_up_watchdog(void) {
    /* cmocka's handler would hide a sanitizer's report and the core dump. */
    sigaction(SIGSEGV, &crash_handler, NULL);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = run_out}, NULL);
    alarm(WATCHDOG_SECONDS);
}
#endif

static void run_one(void **state) {
    const struct test *test = *state;
    printf("running %d %s\n", (int)(test - registered), test->name);
    (void)fflush(stdout);
    wind_up_watchdog();
    note_wait("its start");
    set_up();
    test->body();
    tear_down();
    printf("passed %s\n", test->name);
    (void)fflush(stdout);
}

static int run_all(struct test *const *chosen, size_t count) {
    struct CMUnitTest tests[count];
    for (size_t i = 0; i < count; i++)
        tests[i] = (struct CMUnitTest){
            .name = chosen[i]->name, .test_func = run_one, .initial_state = chosen[i]};
    return cmocka_run_group_tests_name("conformance", tests, NULL, NULL);
}

int main(int argc, char **argv) {
#if ON_POSIX
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    sigaction(SIGSEGV, NULL, &crash_handler);
#endif
    const char *filter = argc > 1 ? argv[1] : "";
    size_t first = argc > 2 ? strtoul(argv[2], NULL, 10) : 0;
    static struct test *chosen[TEST_LIMIT];
    size_t count = 0;
    for (size_t i = first; i < registered_count; i++) {
        struct test *test = &registered[i];
        if (!strstr(test->name, filter))
            continue;
        if (test->body)
            chosen[count++] = test;
        else if (first == 0)
            printf("skipped %s: needs %s\n", test->name, test->needs);
    }
    return count > 0 ? run_all(chosen, count) : 0;
}
