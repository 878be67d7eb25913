//> Every system but Windows
//> linux.c or portable.c comes first, with pool__traits, its two functions and pool__open_ends.

#ifndef POOL__WINDOWS
POOL__OUT_OF_LINE static int64_t pool__now(void) {
    struct timespec now;
#ifdef __APPLE__ /* there the monotonic clock goes on while the machine sleeps */
    clock_gettime(CLOCK_UPTIME_RAW, &now);
#else
    clock_gettime(CLOCK_MONOTONIC, &now);
#endif
    return POOL_SECONDS((int64_t)now.tv_sec) + now.tv_nsec;
}

/* Not by the remainder that nanosleep reports, to which each signal adds the timer's slack. */
static void pool__nap(long nanoseconds) {
    int64_t end = pool__now() + nanoseconds;
    for (int64_t left = nanoseconds; left > 0; left = end - pool__now())
        if (nanosleep(&(struct timespec){.tv_nsec = (long)left}, NULL) == 0 || errno != EINTR)
            break;
}

static void pool__yield(void) {
    sched_yield();
}

/* Which thread this is, from 1, if it has created a pool. A pthread_t may be used again. */
static _Thread_local unsigned long pool__creator_number;
static atomic_ulong pool__creators;

struct pool__heritage {
    unsigned long creator;
    sigset_t blocked_signals;
    pool__float_mode float_mode;
    size_t stack_overhead;
    pool__traits traits;
};

/* A fault that is blocked kills the process. SIGSYS is how a sandbox answers a call. */
static void pool__fill_but_for_faults(sigset_t *set) {
    static const int faults[] = {SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP};
    sigfillset(set);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        sigdelset(set, faults[i]);
}

static void pool__capture_heritage(pool__heritage *heritage) {
#if POOL__HAS_BLOCKED_SIGNALS
    /* An abort and the profiler's tick also belong to the thread that caused them. */
    pool__fill_but_for_faults(&heritage->blocked_signals);
    sigdelset(&heritage->blocked_signals, SIGABRT);
    sigdelset(&heritage->blocked_signals, SIGPROF);
#else
    if (pool__creator_number == 0)
        pool__creator_number = atomic_fetch_add(&pool__creators, 1) + 1;
    heritage->creator = pool__creator_number;
    pthread_sigmask(SIG_SETMASK, NULL, &heritage->blocked_signals);
#endif
    heritage->float_mode = pool__get_float_mode();
    heritage->stack_overhead = pool__stack_overhead();
    pool__read_traits(&heritage->traits);
}

static void pool__set_up_thread(const pool__heritage *heritage, const char *name, unsigned number) {
    /* First, since its starter may have blocked SIGSYS. */
    pthread_sigmask(SIG_SETMASK, &heritage->blocked_signals, NULL);
    char whole_name[POOL__NAME_SIZE];
    pool__compose_name(whole_name, name, number);
    pool__adopt_traits(&heritage->traits, whole_name);
    pool__set_float_mode(heritage->float_mode);
#if POOL__HAS_STEALING
    pool__place_fast_local();
#endif
}

static int pool__create_thread(pthread_t *thread, size_t stack_size, void *argument) {
    pthread_attr_t attributes;
    int error = pthread_attr_init(&attributes);
    if (error)
        return error;
    error = pthread_attr_setstacksize(&attributes, stack_size);
    if (!error)
        error = pthread_create(thread, &attributes, pool__worker_main, argument);
    pthread_attr_destroy(&attributes);
    return error;
}

/* The thread is born with signals blocked, so that none reaches it before it has its mask. */
static bool pool__start_thread(
    pool__thread *thread, pool__heritage *heritage, uint64_t stack_bytes, void *argument) {
    sigset_t all;
    sigset_t own;
    pool__fill_but_for_faults(&all);
    pthread_sigmask(SIG_BLOCK, &all, &own);
#if !POOL__HAS_BLOCKED_SIGNALS
    if (heritage->creator == pool__creator_number)
        heritage->blocked_signals = own;
#endif
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t wanted = (size_t)(stack_bytes < SIZE_MAX / 2 ? stack_bytes : SIZE_MAX / 2);
    size_t stack_size = (wanted + heritage->stack_overhead + page - 1) / page * page;
    int error = pool__create_thread(thread, stack_size, argument);
    while (error == EINVAL && stack_size < (size_t)1 << 30) { /* below the system's least */
        stack_size *= 2;
        error = pool__create_thread(thread, stack_size, argument);
    }
    pthread_sigmask(SIG_SETMASK, &own, NULL);
    return error == 0;
}

static void pool__join_thread(pool__thread thread) {
    pthread_join(thread, NULL);
}

static void *pool__allocate_aligned(size_t size, size_t alignment) {
    return aligned_alloc(alignment, size);
}

static void pool__free_aligned(void *memory) {
    free(memory);
}

#if POOL__HAS_PAGES && !POOL__HAS_ALLOCATOR
#include <sys/mman.h>
#if defined(__linux__) && !defined(MAP_ANONYMOUS)
#include <linux/mman.h>
#endif

/* LeakSanitizer looks for pointers in mapped pages only if told. Without it these are null. */
#if defined(__GNUC__) && defined(__ELF__)
__attribute__((weak)) void __lsan_register_root_region(const void *start, size_t size);
__attribute__((weak)) void __lsan_unregister_root_region(const void *start, size_t size);
#define POOL__TELL_SANITIZER(call, ...) ((call) ? (call)(__VA_ARGS__) : (void)0)
#else
#define POOL__TELL_SANITIZER(...) ((void)0)
#endif

static void *pool__map_pages(size_t size) {
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        return NULL;
    POOL__TELL_SANITIZER(__lsan_register_root_region, pages, size);
    return pages;
}

static void pool__unmap_pages(void *pages, size_t size) {
    POOL__TELL_SANITIZER(__lsan_unregister_root_region, pages, size);
    munmap(pages, size);
}
#endif

struct pool__beacon {
    int read_end, write_end; /* non-blocking and close-on-exec; they may be one */
    bool is_open, is_lit;
};

static bool pool__open_beacon(pool__beacon *beacon) {
    int ends[2];
    if (!pool__open_ends(ends))
        return false;
    *beacon = (pool__beacon){.read_end = ends[0], .write_end = ends[1], .is_open = true};
    return true;
}

static void pool__close_beacon(pool__beacon *beacon) {
    if (!beacon->is_open)
        return;
    close(beacon->read_end);
    if (beacon->write_end != beacon->read_end)
        close(beacon->write_end);
}

static void pool__set_beacon(pool__beacon *beacon, bool lit) {
    uint64_t token = 1;
    if (lit && !beacon->is_lit)
        beacon->is_lit = write(beacon->write_end, &token, sizeof token) > 0;
    else if (!lit && beacon->is_lit)
        beacon->is_lit = read(beacon->read_end, &token, sizeof token) < 0 && errno != EAGAIN;
}
#endif /* !POOL__WINDOWS */
