//> Windows 10 and later, with kernel32 and the C library alone

#ifdef POOL__WINDOWS
static int64_t pool__now(void) {
    int64_t count = 0;
    int64_t rate = 1;
    QueryPerformanceCounter((void *)&count);
    QueryPerformanceFrequency((void *)&rate);
    return POOL_SECONDS(count / rate) + POOL_SECONDS(count % rate) / rate;
}

struct pool__parker {
    atomic_uint state; /* written under the lock */
    void *lock, *signalled; /* a slim lock and a condition, which each start as a null pointer */
    void *timer; /* what the owner sleeps on, if not the condition; guarded by the lock */
};

static void pool__open_parker(pool__parker *parker) {
    atomic_init(&parker->state, POOL__AWAKE);
    parker->lock = parker->signalled = parker->timer = NULL;
}

static void pool__close_parker(pool__parker *parker) {
}

static bool pool__ring_after(void *timer, int64_t span) {
    int64_t due = -span / 100 - 1;
    return SetWaitableTimer(timer, (void *)&due, 0, NULL, NULL, 0);
}

/* NULL if there is no fine timer to be had, as before Windows 10 version 1803. */
static void *pool__start_timer(int64_t span) {
    enum { POOL__HIGH_RESOLUTION = 2, POOL__TIMER_ALL_ACCESS = 0x1F0003 };
    void *timer = CreateWaitableTimerExW(NULL, NULL, POOL__HIGH_RESOLUTION, POOL__TIMER_ALL_ACCESS);
    if (!timer || pool__ring_after(timer, span))
        return timer;
    CloseHandle(timer);
    return NULL;
}

/* A condition wakes on the system's tick of up to 15.6 ms, so a timer takes the last stretch. */
static void pool__sleep_until(pool__parker *parker, int64_t deadline) {
    enum { POOL__LAST_STRETCH = 20 }; /* ms */
    int64_t left = deadline - pool__now();
    int64_t coarse = left / POOL_MILLISECONDS(1) - POOL__LAST_STRETCH;
    void *timer = parker->timer = coarse <= 0 ? pool__start_timer(left > 0 ? left : 0) : NULL;
    if (!timer) {
        coarse = coarse < 1 ? 1 : coarse > INT32_MAX ? INT32_MAX : coarse;
        SleepConditionVariableSRW(
            (void *)&parker->signalled, (void *)&parker->lock, (unsigned long)coarse, 0);
        return;
    }
    ReleaseSRWLockExclusive((void *)&parker->lock);
    WaitForSingleObject(timer, POOL__INFINITE);
    AcquireSRWLockExclusive((void *)&parker->lock);
    parker->timer = NULL;
    CloseHandle(timer);
}

static bool pool__park(pool__parker *parker, int64_t deadline) {
    AcquireSRWLockExclusive((void *)&parker->lock);
    while (atomic_load(&parker->state) != POOL__SIGNALLED && !pool__has_passed(deadline)) {
        atomic_store(&parker->state, POOL__ASLEEP);
        if (deadline == POOL_FOREVER)
            SleepConditionVariableSRW(
                (void *)&parker->signalled, (void *)&parker->lock, POOL__INFINITE, 0);
        else
            pool__sleep_until(parker, deadline);
    }
    bool signalled = atomic_load(&parker->state) == POOL__SIGNALLED;
    ReleaseSRWLockExclusive((void *)&parker->lock);
    return signalled;
}

static bool pool__park_punctually(pool__parker *parker, int64_t deadline) {
    return pool__park(parker, deadline);
}

static void pool__unpark(pool__parker *parker) {
    AcquireSRWLockExclusive((void *)&parker->lock);
    atomic_store(&parker->state, POOL__SIGNALLED);
    if (parker->timer)
        pool__ring_after(parker->timer, 0);
    else
        WakeConditionVariable((void *)&parker->signalled);
    ReleaseSRWLockExclusive((void *)&parker->lock);
}

static void pool__nap(long nanoseconds) {
    void *timer = pool__start_timer(nanoseconds);
    if (timer) {
        WaitForSingleObject(timer, POOL__INFINITE);
        CloseHandle(timer);
    } else {
        SleepEx((unsigned long)nanoseconds / 1000000 + 1, false);
    }
}

static void pool__yield(void) {
    SwitchToThread();
}

typedef struct pool__affinity {
    pool__ulong_ptr mask;
    unsigned short group, reserved[3];
} pool__affinity;

struct pool__heritage {
    pool__affinity affinity;
    int priority;
    pool__float_mode float_mode;
};

static void pool__capture_heritage(pool__heritage *heritage) {
    *heritage = (pool__heritage){
        .priority = GetThreadPriority(GetCurrentThread()), .float_mode = pool__get_float_mode()};
    GetThreadGroupAffinity(GetCurrentThread(), (void *)&heritage->affinity);
}

/* Version 1607 has the call only in KernelBase, and only by look-up. */
static void pool__name_thread(const char *name) {
    enum { POOL__UTF8 = 65001 };
    typedef long(__stdcall * pool__describer)(void *, const wchar_t *);
    pool__describer describe = (pool__describer)(void (*)(void))GetProcAddress(
        GetModuleHandleW(L"kernelbase.dll"), "SetThreadDescription");
    wchar_t wide_name[POOL__NAME_SIZE];
    if (describe && MultiByteToWideChar(POOL__UTF8, 0, name, -1, wide_name, POOL__NAME_SIZE))
        describe(GetCurrentThread(), wide_name);
}

static void pool__set_up_thread(const pool__heritage *heritage, const char *name, unsigned number) {
    pool__heritage own;
    pool__capture_heritage(&own);
    /* Only if it differs: setting it would confine the thread to one group of 64 CPUs. */
    if (own.affinity.mask != heritage->affinity.mask)
        SetThreadGroupAffinity(GetCurrentThread(), (const void *)&heritage->affinity, NULL);
    if (own.priority != heritage->priority)
        SetThreadPriority(GetCurrentThread(), heritage->priority);
    pool__set_float_mode(heritage->float_mode);
    char whole_name[POOL__NAME_SIZE];
    pool__compose_name(whole_name, name, number);
    pool__name_thread(whole_name);
}

static unsigned long __stdcall pool__thread_main(void *argument) {
    pool__worker_main(argument);
    return 0;
}

static bool pool__start_thread(
    pool__thread *thread, pool__heritage *heritage, uint64_t stack_bytes, void *argument) {
    enum { POOL__SIZE_IS_A_RESERVATION = 0x10000 };
    size_t stack_size = (size_t)(stack_bytes < SIZE_MAX / 2 ? stack_bytes : SIZE_MAX / 2);
    *thread = CreateThread(
        NULL, stack_size, pool__thread_main, argument, POOL__SIZE_IS_A_RESERVATION, NULL);
    return *thread != NULL;
}

static void pool__join_thread(pool__thread thread) {
    WaitForSingleObject(thread, POOL__INFINITE);
    CloseHandle(thread);
}

static void *pool__allocate_aligned(size_t size, size_t alignment) {
    return _aligned_malloc(size, alignment);
}

static void pool__free_aligned(void *memory) {
    _aligned_free(memory);
}

static void *pool__map_pages(size_t size) {
    enum { POOL__RESERVE_AND_COMMIT = 0x3000, POOL__READ_AND_WRITE = 4 };
    return VirtualAlloc(NULL, size, POOL__RESERVE_AND_COMMIT, POOL__READ_AND_WRITE);
}

static void pool__unmap_pages(void *pages, size_t size) {
    enum { POOL__RELEASE = 0x8000 };
    VirtualFree(pages, 0, POOL__RELEASE);
}

/* Wine has the call, but in some versions it does nothing. */
static bool pool__enable_barrier(void) {
    return !GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version");
}

static void pool__barrier_everywhere(void) {
    FlushProcessWriteBuffers();
}

struct pool__beacon {
    void *read_end; /* a manual-reset event */
    bool is_lit;
};

static bool pool__open_beacon(pool__beacon *beacon) {
    *beacon = (pool__beacon){.read_end = CreateEventW(NULL, true, false, NULL)};
    return beacon->read_end != NULL;
}

static void pool__close_beacon(pool__beacon *beacon) {
    if (beacon->read_end)
        CloseHandle(beacon->read_end);
}

static void pool__set_beacon(pool__beacon *beacon, bool lit) {
    if (lit != beacon->is_lit && (lit ? SetEvent(beacon->read_end) : ResetEvent(beacon->read_end)))
        beacon->is_lit = lit;
}

/* Before Windows 11 a process starts in one group, and its threads stay there. */
static unsigned long pool__cpus_of_process(void) {
    unsigned short groups[64];
    unsigned short group_count = sizeof groups / sizeof *groups;
    unsigned long count = 0;
    if (GetProcessGroupAffinity(GetCurrentProcess(), &group_count, groups))
        while (group_count > 0)
            count += GetActiveProcessorCount(groups[--group_count]);
    return count;
}

/* A mask covers one group of at most 64 CPUs. With all of it, a thread may use others too. */
static unsigned pool__cpus(void) {
    enum { POOL__ALL_GROUPS = 0xFFFF };
    pool__affinity affinity = {0};
    GetThreadGroupAffinity(GetCurrentThread(), (void *)&affinity);
    unsigned long in_group = GetActiveProcessorCount(affinity.group);
    unsigned long count = 0;
    for (pool__ulong_ptr bits = affinity.mask; bits; bits &= bits - 1)
        count++;
    if (count > 0 && count < in_group)
        return count;
    count = GetActiveProcessorCount(POOL__ALL_GROUPS) > in_group ? pool__cpus_of_process() : 0;
    count = count > in_group ? count : in_group;
    return count > 0 ? count : 1;
}
#endif /* POOL__WINDOWS */
