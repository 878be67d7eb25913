/* What follows from the spec, whose settings are in the generated spec.h. A test names the traits
 * it needs, and is skipped on a pool that lacks them. */
#ifndef TRAITS_H
#define TRAITS_H

#include "harness.h"
#include "spec.h"
#include "system.h"
#include "waiting.h"

/* Adding 0 makes plain numbers of enumerators, which may then be compared. */
#define LESSER(a, b) ((a) + 0 < (b) + 0 ? (a) : (b))
#define GREATER(a, b) ((a) + 0 > (b) + 0 ? (a) : (b))

#define CORE CORE_WITH(CPUS)
#define MAX MAX_WITH(CPUS)

#define PLAIN_POOL (!DELAY_QUEUE && !STEALING_QUEUE)
#define CAN_FILL (HANDOFF_QUEUE || CAPACITY > 0)
#define GROWS_BEFORE_QUEUEING                                                                      \
    (HANDOFF_QUEUE || (STEALING_QUEUE && !BLOCKING) || (THREADS_FIRST && PLAIN_POOL))
#define STARTS_LAZILY (!PRESTART || CORE == 0)

enum {
    /* The workers that are busy by the time a task has to wait. */
    FRONT = GROWS_BEFORE_QUEUEING ? MAX : GREATER(CORE, 1),
    /* The most workers there can be. */
    PEAK = CAN_FILL && PLAIN_POOL ? MAX : FRONT,
    /* The workers that outlast any idleness. */
    FLOOR = CORE_TIMEOUT ? 0 : CORE,
    /* How many tasks a test runs side by side. */
    ABREAST = LESSER(FRONT, 4),
    ROOM = CAN_FILL ? CAPACITY : INT32_MAX,
    /* How many tasks a test leaves waiting. */
    BACKLOG = LESSER(ROOM, 8),
    /* A new pool takes this many at once, however slow its workers are to wake. */
    SURE_ROOM = HANDOFF_QUEUE ? MAX : LESSER(ROOM, 1 << 20) + (PLAIN_POOL && !PRESTART ? CORE : 0),
};

/* With all of its workers held, the pool lets this many tasks wait. */
#define QUEUES(count) (FRONT <= THREAD_LIMIT && ROOM >= (count))
#define HOLDS_TIMERS(count) (TIMERS && QUEUES(DELAY_QUEUE ? (count) : 0))
#define HOLDS_BACK(count) (DEPENDENCIES && (HANDOFF_QUEUE || ROOM >= (count)))
#define TAKES_AT_ONCE(count) (SURE_ROOM >= (count))
#define RUNS_AT_ONCE(count) (FRONT >= (count))
#define SATURABLE (CAN_FILL && PEAK <= THREAD_LIMIT)
#define NEEDS_NO_HEAP (PRESTART && CAN_FILL && CORE == MAX && !CORE_TIMEOUT && !RESIZABLE)
#define KEEPS_ORDER (!STEALING_QUEUE || MAX == 1)

#define SHRINKS (PEAK > FLOOR && PEAK <= THREAD_LIMIT)
#define REAL_CLOCK (!MANUAL_CLOCK)
/* Workers retire by themselves, and soon enough to wait for. */
#define KEEP_ALIVE_IS_SHORT (KEEP_ALIVE <= (REAL_CLOCK ? SECOND : 0))
/* They do once the test lets the keep-alive elapse. */
#define KEEP_ALIVE_CAN_PASS (KEEP_ALIVE <= (REAL_CLOCK ? SECOND : 1000 * HOUR))
#define WORKERS_STAY (PEAK == FLOOR || KEEP_ALIVE >= (REAL_CLOCK ? WATCHDOG_SECONDS * SECOND : 1))

#if defined(__linux__) && !defined(POOLGEN_PORTABLE)
#define LINUX_BUILD true
#else
#define LINUX_BUILD false
#endif

#if !ON_WINDOWS && defined(POOLGEN_PORTABLE)
#define NAMES_THREADS false
#define KNOWS_STACKS false
#else
#define NAMES_THREADS true
#define KNOWS_STACKS true
#endif

#if ON_LINUX
#define A_RARE_SIGNAL (SIGRTMIN + 4)
#else
#define A_RARE_SIGNAL SIGWINCH
#endif

/* Set by the flavour's flags. */
#ifndef UNDER_TSAN
#define UNDER_TSAN false
#endif
#ifndef UNDER_ASAN
#define UNDER_ASAN false
#endif
#ifndef UNDER_QEMU
#define UNDER_QEMU false
#endif

#endif
