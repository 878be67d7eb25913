#include "harness.h"
#include "system.h"
#include "waiting.h"

#include <errno.h>
#include <stdatomic.h>

enum { SEATS = 1024, VACANT = 0, STARTING = -1 };

/* One for each live thread of the pool. */
static struct seat {
    atomic_int thread;
    void *(*entry)(void *);
    void *argument;
} seats[SEATS];

static atomic_long started, running, unjoined;
static atomic_size_t stack_size;

long threads_started(void) {
    return PEEK(started);
}

long threads_running(void) {
    return PEEK(running);
}

long threads_unjoined(void) {
    return PEEK(unjoined);
}

size_t stack_size_asked(void) {
    return stack_size;
}

static struct seat *take_seat(void) {
    for (int i = 0;; i++) {
        assert_true(i < SEATS);
        int vacant = VACANT;
        if (PEEK(seats[i].thread) == VACANT &&
            atomic_compare_exchange_strong(&seats[i].thread, &vacant, STARTING))
            return &seats[i];
    }
}

static void *run_seated(void *argument) {
    struct seat *seat = argument;
    atomic_store_explicit(&seat->thread, thread_id(), memory_order_relaxed);
    void *result = seat->entry(seat->argument);
    seat->thread = VACANT;
    TALLY(running, -1);
    return result;
}

static void count_threads(int change) {
    TALLY(started, change);
    TALLY(running, change);
    TALLY(unjoined, change);
}

WRAPPED(int, pthread_create,
    (pthread_t * thread, const pthread_attr_t *attributes, void *(*entry)(void *),
        void *argument)) {
    if (must_fail(THREADS))
        return EAGAIN;
    size_t size = 0;
    if (attributes)
        pthread_attr_getstacksize(attributes, &size);
    atomic_store_explicit(&stack_size, size, memory_order_relaxed);
    struct seat *seat = take_seat();
    seat->entry = entry;
    seat->argument = argument;
    count_threads(1);
    int status = __real_pthread_create(thread, attributes, run_seated, seat);
    if (status != 0) {
        count_threads(-1);
        seat->thread = VACANT;
    }
    return status;
}

WRAPPED(int, pthread_join, (pthread_t thread, void **result)) {
    assert_int_equal(__real_pthread_join(thread, result), 0);
    TALLY(unjoined, -1);
    return 0;
}

/* The sum over all workers, or -1 if one is awake. */
static long times_workers_slept(void) {
    long sum = 0;
    for (int i = 0; i < SEATS; i++) {
        int thread = PEEK(seats[i].thread);
        if (thread == VACANT)
            continue;
        long times = thread == STARTING ? -1 : times_slept(thread);
        if (times < 0)
            return -1;
        sum += times;
    }
    return sum;
}

bool workers_sleep_through(int64_t duration) {
    long before = times_workers_slept();
    if (before < 0)
        return false;
    let_time_pass(duration);
    return times_workers_slept() == before;
}

void await_workers_asleep(void) {
    AWAIT(workers_sleep_through(MILLISECOND / 2));
}

pthread_t start_own_thread(void *(*entry)(void *), void *argument) {
    pthread_t thread;
    assert_int_equal(__real_pthread_create(&thread, NULL, entry, argument), 0);
    return thread;
}

void join_own_thread(pthread_t thread) {
    assert_int_equal(__real_pthread_join(thread, NULL), 0);
}
