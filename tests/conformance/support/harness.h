/* The only way to cmocka. The suite uses assert_true, assert_false, assert_int_equal,
 * assert_ptr_equal and assert_string_equal; runner.c also uses struct CMUnitTest and
 * cmocka_run_group_tests_name. A failed assertion ends the process, so any thread may make one. */
#ifndef HARNESS_H
#define HARNESS_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#ifndef WATCHDOG_SECONDS
#define WATCHDOG_SECONDS 30
#endif

struct test {
    const char *name;
    const char *needs;
    void (*body)(void); /* NULL if the test does not apply */
};

void register_test(struct test test);

/* Unless it is wound up again within WATCHDOG_SECONDS, it barks, which ends the process. */
void wind_up_watchdog(void);
void bark(void);

/* Each program supplies these; they run around every test. */
void set_up(void);
void tear_down(void);

#define ANY_POOL true

#define FIRST_FIVE_HOLD(a, b, c, d, e, ...) ((a) && (b) && (c) && (d) && (e))
#define ALL_HOLD(...) FIRST_FIVE_HOLD(__VA_ARGS__, true, true, true, true, true)

/* After the name come up to five things that the test needs of the pool. `inline` lets the compiler
 * leave out the body of a test that does not apply. */
#define TEST(name, ...)                                                                            \
    static inline void name(void);                                                                 \
    __attribute__((constructor)) static void register_##name(void) {                               \
        register_test((struct test){#name, #__VA_ARGS__, ALL_HOLD(__VA_ARGS__) ? (name) : NULL});  \
    }                                                                                              \
    static inline void name(void)

#endif
