//> Starting a thread, and giving it its stack, signal mask, affinity and name.

/* What workers take from the thread that created the pool, not from whoever starts them. */
typedef struct pool__heritage {
    sigset_t signal_mask;
#if defined(__linux__) && !defined(POOLGEN_PORTABLE)
    cpu_set_t affinity[8]; /* 8,192 CPUs, the most that Linux supports */
#endif
} pool__heritage;

static void pool__capture_heritage(pool__heritage *heritage) {
#if POOL__HAS_BLOCKED_SIGNALS
    /* Faults and the profiler's tick belong to the thread that caused them. */
    static const int own[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGPROF, SIGSEGV, SIGSYS, SIGTRAP};
    sigfillset(&heritage->signal_mask);
    for (size_t i = 0; i < sizeof own / sizeof *own; i++)
        sigdelset(&heritage->signal_mask, own[i]);
#endif
#if !POOL__HAS_BLOCKED_SIGNALS
    pthread_sigmask(SIG_SETMASK, NULL, &heritage->signal_mask);
#endif
#if defined(__linux__) && !defined(POOLGEN_PORTABLE)
    sched_getaffinity(0, sizeof heritage->affinity, heritage->affinity);
#endif
}

#if defined(__linux__) && !defined(POOLGEN_PORTABLE)
/* Linux keeps 15 bytes. The number stays whole, and the name is cut between characters. */
static void pool__name_thread(const char *stem, unsigned number) {
    char suffix[12];
    char name[16];
    size_t suffix_size = (size_t)snprintf(suffix, sizeof suffix, "-%u", number) + 1;
    size_t length = strlen(stem);
    if (length > sizeof name - suffix_size)
        length = sizeof name - suffix_size;
    while (length > 0 && (stem[length] & 0xC0) == 0x80)
        length--;
    memcpy(name, stem, length);
    memcpy(name + length, suffix, suffix_size);
    pthread_setname_np(pthread_self(), name);
}
#endif

static void pool__set_up_thread(const pool__heritage *heritage, const char *name, unsigned number) {
#if defined(__linux__) && !defined(POOLGEN_PORTABLE)
    sched_setaffinity(0, sizeof heritage->affinity, heritage->affinity);
    pool__name_thread(name, number);
#if POOL__HAS_TIMERS
    prctl(PR_SET_TIMERSLACK, 1UL, 0UL, 0UL, 0UL); /* by default, a wake-up may be 50 us late */
#endif
#else
    (void)name;
    (void)number;
#endif
    pthread_sigmask(SIG_SETMASK, &heritage->signal_mask, NULL);
}

typedef pthread_t pool__thread;

static void *pool__worker_main(void *argument);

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

/* The thread is born with every signal blocked, so that none reaches it before it has its mask. */
static int pool__start_thread(
    pool__thread *thread, const pool__heritage *heritage, uint64_t stack_bytes, void *argument) {
    (void)heritage;
    sigset_t all;
    sigset_t own;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &own);
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t wanted = (size_t)(stack_bytes < SIZE_MAX / 2 ? stack_bytes : SIZE_MAX / 2);
    size_t stack_size = (wanted + page - 1) / page * page;
    int error = pool__create_thread(thread, stack_size, argument);
    /* EINVAL: too small for PTHREAD_STACK_MIN, or for the program's thread-local variables. */
    while (error == EINVAL && stack_size < (size_t)1 << 30) {
        stack_size *= 2;
        error = pool__create_thread(thread, stack_size, argument);
    }
    pthread_sigmask(SIG_SETMASK, &own, NULL);
    return error ? EAGAIN : 0;
}

/* Only for a thread that pool__start_thread started. */
static pool__thread pool__this_thread(void) {
    return pthread_self();
}

static void pool__join_thread(pool__thread thread) {
    pthread_join(thread, NULL);
}
