//> Windows 10 and later, with kernel32 and the C library alone

#ifdef POOL__WINDOWS
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>

/* A pool called "service" or "wait" would get a macro of <windows.h> in place of its own state. */
#undef POOL_CANCELLED
#undef POOL_PENDING
#undef POOL_RUNNING
#undef POOL_SUCCEEDED
#undef POOL_FAILED

static int64_t pool__now(void) {
    LARGE_INTEGER count;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return POOL_SECONDS(count.QuadPart / rate.QuadPart) +
        POOL_SECONDS(count.QuadPart % rate.QuadPart) / rate.QuadPart;
}

struct pool__parker {
    atomic_uint state; /* written under the lock */
    SRWLOCK lock;
    CONDITION_VARIABLE signalled;
    HANDLE timer; /* what the owner sleeps on, if not the condition; guarded by the lock */
};

static void pool__open_parker(pool__parker *parker) {
    atomic_init(&parker->state, POOL__AWAKE);
    InitializeSRWLock(&parker->lock);
    InitializeConditionVariable(&parker->signalled);
    parker->timer = NULL;
}

static void pool__close_parker(pool__parker *parker) {
    (void)parker;
}

static bool pool__ring_after(HANDLE timer, int64_t span) {
    return SetWaitableTimer(timer, &(LARGE_INTEGER){.QuadPart = -span / 100 - 1}, 0, NULL, NULL, 0);
}

/* NULL if there is no fine timer to be had, as before Windows 10 version 1803. */
static HANDLE pool__start_timer(int64_t span) {
    enum { POOL__HIGH_RESOLUTION = 2 };
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, POOL__HIGH_RESOLUTION, TIMER_ALL_ACCESS);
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
    HANDLE timer = parker->timer = coarse <= 0 ? pool__start_timer(left > 0 ? left : 0) : NULL;
    if (!timer) {
        coarse = coarse < 1 ? 1 : coarse > INT32_MAX ? INT32_MAX : coarse;
        SleepConditionVariableSRW(&parker->signalled, &parker->lock, (DWORD)coarse, 0);
        return;
    }
    ReleaseSRWLockExclusive(&parker->lock);
    WaitForSingleObject(timer, INFINITE);
    AcquireSRWLockExclusive(&parker->lock);
    parker->timer = NULL;
    CloseHandle(timer);
}

static bool pool__park(pool__parker *parker, int64_t deadline) {
    AcquireSRWLockExclusive(&parker->lock);
    while (atomic_load(&parker->state) != POOL__SIGNALLED && !pool__has_passed(deadline)) {
        atomic_store(&parker->state, POOL__ASLEEP);
        if (deadline == POOL_FOREVER)
            SleepConditionVariableSRW(&parker->signalled, &parker->lock, INFINITE, 0);
        else
            pool__sleep_until(parker, deadline);
    }
    bool signalled = atomic_load(&parker->state) == POOL__SIGNALLED;
    ReleaseSRWLockExclusive(&parker->lock);
    return signalled;
}

#if POOL__HAS_TIMERS
static bool pool__park_punctually(pool__parker *parker, int64_t deadline) {
    return pool__park(parker, deadline);
}
#endif

static void pool__unpark(pool__parker *parker) {
    AcquireSRWLockExclusive(&parker->lock);
    atomic_store(&parker->state, POOL__SIGNALLED);
    if (parker->timer)
        pool__ring_after(parker->timer, 0);
    else
        WakeConditionVariable(&parker->signalled);
    ReleaseSRWLockExclusive(&parker->lock);
}

static void pool__nap(long nanoseconds) {
    HANDLE timer = pool__start_timer(nanoseconds);
    if (timer) {
        WaitForSingleObject(timer, INFINITE);
        CloseHandle(timer);
    } else {
        Sleep((DWORD)nanoseconds / 1000000 + 1);
    }
}

static void pool__yield(void) {
    SwitchToThread();
}

struct pool__heritage {
    GROUP_AFFINITY affinity;
    int priority;
    pool__float_mode float_mode;
};

static void pool__capture_heritage(pool__heritage *heritage) {
    *heritage = (pool__heritage){
        .priority = GetThreadPriority(GetCurrentThread()), .float_mode = pool__get_float_mode()};
    GetThreadGroupAffinity(GetCurrentThread(), &heritage->affinity);
}

WINBASEAPI HRESULT WINAPI SetThreadDescription(HANDLE thread, PCWSTR name); /* MinGW 10 lacks it */

static void pool__set_up_thread(const pool__heritage *heritage, const char *name, unsigned number) {
    pool__heritage own;
    pool__capture_heritage(&own);
    /* Only if it differs: setting it would confine the thread to one group of 64 CPUs. */
    if (own.affinity.Mask != heritage->affinity.Mask)
        SetThreadGroupAffinity(GetCurrentThread(), &heritage->affinity, NULL);
    if (own.priority != heritage->priority)
        SetThreadPriority(GetCurrentThread(), heritage->priority);
    pool__set_float_mode(heritage->float_mode);
    char whole_name[POOL__NAME_SIZE];
    WCHAR wide_name[POOL__NAME_SIZE];
    pool__compose_name(whole_name, name, number);
    if (MultiByteToWideChar(CP_UTF8, 0, whole_name, -1, wide_name, POOL__NAME_SIZE))
        SetThreadDescription(GetCurrentThread(), wide_name);
}

/* A thread has one handle, which its joiner closes. It gets it from a call queued before it runs.
 */
static _Thread_local HANDLE pool__own_handle;

static void CALLBACK pool__learn_handle(ULONG_PTR handle) {
    pool__own_handle = (HANDLE)handle;
}

static DWORD WINAPI pool__thread_main(void *argument) {
    if (pool__own_handle)
        pool__worker_main(argument);
    return 0;
}

static int pool__start_thread(
    pool__thread *thread, pool__heritage *heritage, uint64_t stack_bytes, void *argument) {
    (void)heritage;
    SIZE_T stack_size = (SIZE_T)(stack_bytes < SIZE_MAX / 2 ? stack_bytes : SIZE_MAX / 2);
    HANDLE handle = CreateThread(NULL, stack_size, pool__thread_main, argument,
        CREATE_SUSPENDED | STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (!handle)
        return EAGAIN;
    *thread = handle;
    bool will_work = QueueUserAPC(pool__learn_handle, handle, (ULONG_PTR)handle);
    ResumeThread(handle);
    if (!will_work)
        pool__join_thread(handle);
    return will_work ? 0 : EAGAIN;
}

static pool__thread pool__this_thread(void) {
    return pool__own_handle;
}

static void pool__join_thread(pool__thread thread) {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

#if !POOL__HAS_ALLOCATOR
static void *pool__allocate_aligned(size_t size, size_t alignment) {
    return _aligned_malloc(size, alignment);
}

static void pool__free_aligned(void *memory) {
    _aligned_free(memory);
}
#endif

#if POOL__HAS_PAGES && !POOL__HAS_ALLOCATOR
static void *pool__map_pages(size_t size) {
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

static void pool__unmap_pages(void *pages, size_t size) {
    (void)size;
    VirtualFree(pages, 0, MEM_RELEASE);
}
#endif

#if POOL__HAS_STEALING
/* Wine has the call, but in some versions it does nothing. */
static bool pool__enable_barrier(void) {
    return !GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version");
}

static void pool__barrier_everywhere(void) {
    FlushProcessWriteBuffers();
}
#endif

#if POOL__HAS_COMPLETIONS
struct pool__beacon {
    HANDLE read_end; /* a manual-reset event */
    bool is_lit;
};

static bool pool__open_beacon(pool__beacon *beacon) {
    *beacon = (pool__beacon){.read_end = CreateEventW(NULL, TRUE, FALSE, NULL)};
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
#endif

#if POOL__HAS_PER_CPU
/* A mask covers one group of at most 64 CPUs. With all of it, a thread may use the others too. */
static unsigned pool__cpus(void) {
    GROUP_AFFINITY affinity = {0};
    GetThreadGroupAffinity(GetCurrentThread(), &affinity);
    DWORD count = 0;
    for (KAFFINITY bits = affinity.Mask; bits; bits &= bits - 1)
        count++;
    if (count == 0 || count == GetActiveProcessorCount(affinity.Group))
        count = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return count > 0 ? count : 1;
}
#endif
#endif /* POOL__WINDOWS */
