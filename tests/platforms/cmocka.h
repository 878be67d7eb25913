/* Stands in for the part of cmocka that the conformance suite uses, on targets for which Debian
 * packages none. A failed assertion ends the process, as the suite expects. */
#ifndef CMOCKA_STAND_IN_H
#define CMOCKA_STAND_IN_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct CMUnitTest {
    const char *name;
    void (*test_func)(void **state);
    void *initial_state;
};

static inline void expect_equal(
    intmax_t a, intmax_t b, const char *text, const char *file, int line) {
    if (a == b)
        return;
    (void)fprintf(stderr, "%s:%d: %s: %jd is not %jd\n", file, line, text, a, b);
    _Exit(EXIT_FAILURE);
}

#define EXPECT_EQUAL(a, b, text)                                                                   \
    expect_equal((intmax_t)(a), (intmax_t)(b), text, __FILE__, __LINE__)

#define assert_true(condition) EXPECT_EQUAL(!!(condition), 1, #condition)
#define assert_false(condition) EXPECT_EQUAL(!!(condition), 0, #condition)
#define assert_int_equal(a, b) EXPECT_EQUAL(a, b, #a)
#define assert_ptr_equal(a, b) EXPECT_EQUAL((uintptr_t)(a), (uintptr_t)(b), #a)
#define assert_string_equal(a, b) EXPECT_EQUAL(strcmp(a, b), 0, "strcmp(" #a ", " #b ")")

static inline int run_tests(const struct CMUnitTest *tests, size_t count) {
    for (size_t i = 0; i < count; i++) {
        void *state = tests[i].initial_state;
        tests[i].test_func(&state);
    }
    return 0;
}

#define cmocka_run_group_tests_name(group, tests, set_up, tear_down)                               \
    run_tests(tests, sizeof(tests) / sizeof *(tests))

#endif
