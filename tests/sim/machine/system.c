/* The system, as the pool sees it. The build renames each X that the pool calls to fake_X, so a
 * call that is not modelled here fails to link. */
#include "parts.h"

#include <errno.h>
#include <limits.h>
#include <linux/futex.h>
#include <linux/membarrier.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#define SECOND INT64_C(1000000000)

/* A pool has at most one eventfd, or one pipe. */
enum { READ_END = 100, WRITE_END };
static unsigned open_descriptors, unread_tokens, open_primitives;

void reset_system(void) {
    unread_tokens = 0;
}

void check_all_is_closed(void) {
    REQUIRE(open_descriptors == 0, "a descriptor has leaked");
    REQUIRE(open_primitives == 0, "a mutex or condition variable has leaked");
}

static int fail_with(int error) {
    *sim_errno() = error;
    return -1;
}

int *fake___errno_location(void) {
    return sim_errno();
}

/* Time. */

static int64_t nanoseconds(const struct timespec *time) {
    return time ? time->tv_sec * SECOND + time->tv_nsec : SIM_NEVER;
}

int fake_clock_gettime(clockid_t clock, struct timespec *time) {
    REQUIRE(clock == CLOCK_MONOTONIC, "a clock other than the monotonic one is read");
    sim_step();
    advance_clock(today.tick);
    /* A look from outside must not be the call that enforces a time limit. */
    int64_t now = sim_observing ? 0 : sim_now();
    *time = (struct timespec){now / SECOND, now % SECOND};
    return 0;
}

int fake_sched_yield(void) {
    yield();
    return 0;
}

/* The pool naps only between two attempts at something, so this never counts as rest. */
int fake_nanosleep(const struct timespec *span, struct timespec *left) {
    (void)left;
    advance_clock(nanoseconds(span));
    yield();
    return 0;
}

/* Linux. */

static bool wakes_spuriously(void) {
    return today.wakes_spuriously && sim_one_in(4);
}

/* The word may be gone, and whoever sleeps at its address by now is woken for nothing. */
static long futex_wake(const unsigned *word, unsigned count) {
    sim_note("futex wake %p", (const void *)word);
    return sim_wake(word, count);
}

static long futex_wait(const unsigned *word, unsigned value, const struct timespec *until) {
    see_newest(word, sizeof *word);
    if (*word != value)
        return fail_with(EAGAIN);
    if (wakes_spuriously())
        return fail_with(EINTR);
    sim_note("futex wait %p%s", (const void *)word, until ? ", timed" : "");
    return sim_block(word, nanoseconds(until)) ? 0 : fail_with(ETIMEDOUT);
}

static long membarrier(int command) {
    if (!today.has_membarrier)
        return fail_with(ENOSYS);
    if (command == MEMBARRIER_CMD_PRIVATE_EXPEDITED)
        flush_all_stores();
    sim_note("membarrier %d", command);
    return 0;
}

static long futex_clear_and_wake(unsigned *word, unsigned count, va_list *arguments) {
    (void)va_arg(*arguments, long);
    const unsigned *target = va_arg(*arguments, const unsigned *);
    int action = va_arg(*arguments, int);
    REQUIRE(target == word && action == FUTEX_OP(FUTEX_OP_SET, 0, FUTEX_OP_CMP_EQ, 0),
        "futex operation %d is not modelled", action);
    if (today.refuses_wake_op)
        return fail_with(ENOSYS);
    REQUIRE(!is_dead_stack(word), "a futex in a dead stack frame is written");
    *word = 0;
    return futex_wake(word, count);
}

static long futex(va_list *arguments) {
    unsigned *word = va_arg(*arguments, unsigned *);
    int command = va_arg(*arguments, int);
    unsigned value = va_arg(*arguments, unsigned);
    if (command == FUTEX_WAKE_OP_PRIVATE)
        return futex_clear_and_wake(word, value, arguments);
    if (command == FUTEX_WAKE_PRIVATE)
        return futex_wake(word, value);
    REQUIRE(command == FUTEX_WAIT_BITSET_PRIVATE, "futex command %d is not modelled", command);
    return futex_wait(word, value, va_arg(*arguments, const struct timespec *));
}

/* All threads are alike in these, so none is ever set. */
static bool reads_a_trait(long number) {
    return number == SYS_getpriority || number == SYS_sched_getscheduler ||
        number == SYS_sched_getparam || number == SYS_sched_getaffinity;
}

long fake_syscall(long number, ...) {
    if (reads_a_trait(number) || number == SYS_gettid)
        return 0;
    REQUIRE(
        number == SYS_futex || number == SYS_membarrier, "system call %ld is not modelled", number);
    sim_step();
    flush_stores(sim_self());
    va_list arguments;
    va_start(arguments, number);
    long result = number == SYS_futex ? futex(&arguments) : membarrier(va_arg(arguments, int));
    va_end(arguments);
    return result;
}

/* Threads. */

int fake_pthread_create(
    pthread_t *thread, const pthread_attr_t *attributes, void *(*entry)(void *), void *argument) {
    (void)attributes;
    sim_step();
    if (sim_fault("pthread_create"))
        return EAGAIN;
    int id = start_worker(entry, argument);
    sim_step(); /* the thread may run before its id is stored */
    check_access(thread, sizeof *thread, WRITE, CALLER);
    *thread = (pthread_t)id;
    return 0;
}

int fake_pthread_join(pthread_t thread, void **result) {
    (void)result;
    sim_join((int)thread);
    return 0;
}

pthread_t fake_pthread_self(void) {
    return (pthread_t)sim_self();
}

/* Mutexes and condition variables. The first byte of each says whether it is held. */

static int open_primitive(char *is_held) {
    check_access(is_held, 1, WRITE, CALLER);
    *is_held = false;
    open_primitives++;
    return 0;
}

static int close_primitive(const char *is_held) {
    check_access(is_held, 1, WRITE, CALLER);
    REQUIRE(!*is_held && sim_wake(is_held, 1) == 0, "a mutex or condition is destroyed in use");
    open_primitives--;
    return 0;
}

int fake_pthread_mutex_lock(char *is_held) {
    sim_step();
    check_access(is_held, 1, ATOMIC | WRITE, CALLER);
    while (*is_held)
        sim_block(is_held, SIM_NEVER);
    *is_held = true;
    sim_acquire(is_held);
    return 0;
}

int fake_pthread_mutex_unlock(char *is_held) {
    sim_step();
    check_access(is_held, 1, ATOMIC | WRITE, CALLER);
    sim_release(is_held);
    *is_held = false;
    sim_wake(is_held, 1);
    return 0;
}

int fake_pthread_cond_timedwait(const char *condition, char *mutex, const struct timespec *until) {
    fake_pthread_mutex_unlock(mutex);
    bool woken = wakes_spuriously() || sim_block(condition, nanoseconds(until));
    fake_pthread_mutex_lock(mutex);
    return woken ? 0 : ETIMEDOUT;
}

int fake_pthread_cond_wait(const char *condition, char *mutex) {
    return fake_pthread_cond_timedwait(condition, mutex, NULL);
}

int fake_pthread_cond_signal(const char *condition) {
    sim_step();
    check_access(condition, 1, ATOMIC | WRITE, CALLER);
    sim_wake(condition, 1);
    return 0;
}

int fake_pthread_mutex_init(char *) __attribute__((alias("open_primitive")));
int fake_pthread_cond_init(char *) __attribute__((alias("open_primitive")));
int fake_pthread_mutex_destroy(const char *) __attribute__((alias("close_primitive")));
int fake_pthread_cond_destroy(const char *) __attribute__((alias("close_primitive")));

/* The completion descriptor. */

int fake_eventfd(void) {
    if (sim_fault("eventfd"))
        return fail_with(EMFILE);
    open_descriptors++;
    return READ_END;
}

int fake_pipe(int ends[2]) {
    if (sim_fault("pipe"))
        return fail_with(EMFILE);
    open_descriptors += 2;
    ends[0] = READ_END;
    ends[1] = WRITE_END;
    return 0;
}

static void check_is_open(int descriptor) {
    REQUIRE(open_descriptors > 0 && (descriptor == READ_END || descriptor == WRITE_END),
        "descriptor %d is not open", descriptor);
}

int fake_close(int descriptor) {
    check_is_open(descriptor);
    open_descriptors--;
    return 0;
}

ssize_t fake_write(int descriptor, const void *token, size_t size) {
    (void)token;
    sim_step();
    check_is_open(descriptor);
    unread_tokens++;
    return (ssize_t)size;
}

ssize_t fake_read(int descriptor, void *token, size_t size) {
    sim_step();
    if (!sim_is_readable(descriptor))
        return fail_with(EAGAIN);
    unread_tokens--;
    memset(token, 0, size);
    return (ssize_t)size;
}

bool sim_is_readable(int descriptor) {
    check_is_open(descriptor);
    return unread_tokens > 0;
}

/* What has no bearing on a schedule. */

int fake_getpid(void) {
    return 1;
}

long fake_sysconf(int name) {
    return sysconf(name);
}

size_t fake_strlen(const char *text) {
    return strlen(text);
}

void fake_abort(void) {
    sim_fail("the pool aborts in %s", place_of(CALLER));
}

int fake_memcmp(const void *one, const void *other, size_t size) {
    return memcmp(one, other, size);
}

int fake_snprintf(char *text, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return length;
}

#define SUCCEEDS(name)                                                                             \
    int fake_##name(void) {                                                                        \
        return 0;                                                                                  \
    }

SUCCEEDS(dl_iterate_phdr)
SUCCEEDS(fcntl)
SUCCEEDS(getauxval)
SUCCEEDS(getrlimit)
SUCCEEDS(prctl)
SUCCEEDS(pthread_atfork)
SUCCEEDS(pthread_attr_destroy)
SUCCEEDS(pthread_attr_getstack)
SUCCEEDS(pthread_attr_init)
SUCCEEDS(pthread_attr_setstacksize)
SUCCEEDS(pthread_condattr_destroy)
SUCCEEDS(pthread_condattr_init)
SUCCEEDS(pthread_condattr_setclock)
SUCCEEDS(pthread_getattr_np)
SUCCEEDS(pthread_getschedparam)
SUCCEEDS(pthread_setschedparam)
SUCCEEDS(pthread_sigmask)
SUCCEEDS(sigaddset)
SUCCEEDS(sigdelset)
SUCCEEDS(sigemptyset)
SUCCEEDS(sigfillset)
SUCCEEDS(sigismember)
