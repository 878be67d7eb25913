/* All that a test file needs. The topics are compiled as one unit, so their names must differ. */
#ifndef SUITE_H
#define SUITE_H

#include "absent.h"
#include "allocator.h"
#include "background.h"
#include "fixture.h"
#include "harness.h"
#include "insight.h"
#include "jobs.h"
#include "pieces.h"
#include "probes.h"
#include "system.h"
#include "ties.h"
#include "timers.h"
#include "traits.h"
#include "waiting.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define FOR_EACH(each, first, count)                                                               \
    for (struct job * (each) = (first), *each##_end = (each) + (count); (each) < each##_end;       \
         (each)++)
#define REPEAT(count) for (int round = 0; round < (count); round++)

#define assert_ok(call) assert_int_equal(call, 0)

/* The call, given `timeout`, ends with `status` at once if that is 0 or less, and else no earlier
 * than asked. */
#define assert_times_out(call, status)                                                             \
    do {                                                                                           \
        const int64_t timeouts[] = {INT64_MIN, -1, 0, BRIEFLY};                                    \
        REPEAT (4) {                                                                               \
            int64_t timeout = timeouts[round], began = now();                                      \
            assert_int_equal(call, status);                                                        \
            assert_true(now() - began >= timeout);                                                 \
        }                                                                                          \
    } while (0)

#endif
