#include "divert.h"
#include "harness.h"
#include "waiting.h"

#include <errno.h>
#include <stdatomic.h>

enum { SEATS = 1024, VACANT = 0, STARTING = -1 };

static struct seat seats[SEATS];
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

struct seat *reserve_seat(void (*entry)(void), void *argument, size_t size) {
    atomic_store_explicit(&stack_size, size, memory_order_relaxed);
    struct seat *seat = take_seat();
    seat->entry = entry;
    seat->argument = argument;
    TALLY(started, 1);
    TALLY(running, 1);
    TALLY(unjoined, 1);
    return seat;
}

void occupy_seat(struct seat *seat) {
    atomic_store_explicit(&seat->thread, thread_id(), memory_order_relaxed);
}

void vacate_seat(struct seat *seat) {
    seat->thread = VACANT;
    TALLY(running, -1);
}

void count_join(void) {
    TALLY(unjoined, -1);
}

#if ON_POSIX
static void *enter_seat(void *argument) {
    struct seat *seat = argument;
    occupy_seat(seat);
    void *result = ((void *(*)(void *))seat->entry)(seat->argument);
    vacate_seat(seat);
    return result;
}

int watched_pthread_create(
    pthread_t *thread, const pthread_attr_t *attributes, void *(*entry)(void *), void *argument) {
    if (must_fail(THREADS))
        return EAGAIN;
    size_t size = 0;
    if (attributes)
        pthread_attr_getstacksize(attributes, &size);
    struct seat *seat = reserve_seat((void (*)(void))entry, argument, size);
    int status = (pthread_create)(thread, attributes, enter_seat, seat);
    if (status != 0) {
        vacate_seat(seat);
        count_join();
        TALLY(started, -1);
    }
    return status;
}

int watched_pthread_join(pthread_t thread, void **result) {
    assert_int_equal(SLEEPING(&thread, (pthread_join)(thread, result)), 0);
    count_join();
    return 0;
}

void get_own_name(char *name, size_t size) {
    assert_int_equal(pthread_getname_np(pthread_self(), name, size), 0);
}
#endif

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
    assert_int_equal((pthread_create)(&thread, NULL, entry, argument), 0);
    return thread;
}

void join_own_thread(pthread_t thread) {
    assert_int_equal((pthread_join)(thread, NULL), 0);
}
