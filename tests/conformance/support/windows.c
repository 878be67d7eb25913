/* What the pool asks of Windows, and what the tests ask of it. */
#include "divert.h"
#include "harness.h"
#include "waiting.h"

#if ON_WINDOWS
static long size_of_pages(void *block) {
    MEMORY_BASIC_INFORMATION region;
    assert_true(VirtualQuery(block, &region, sizeof region));
    return (long)region.RegionSize;
}

void *watched_VirtualAlloc(void *at, SIZE_T size, DWORD kind, DWORD access) {
    void *block = out_of_memory() ? NULL : (VirtualAlloc)(at, size, kind, access);
    if (block)
        count_bytes(size_of_pages(block));
    return block;
}

BOOL watched_VirtualFree(void *block, SIZE_T size, DWORD kind) {
    count_bytes(-size_of_pages(block));
    assert_true((VirtualFree)(block, size, kind));
    return TRUE;
}

static HANDLE opened(HANDLE handle) {
    count_descriptors(handle != NULL);
    return handle;
}

HANDLE watched_CreateEventW(void *security, BOOL is_manual, BOOL is_set, const WCHAR *name) {
    return must_fail(DESCRIPTORS) ? NULL
                                  : opened((CreateEventW)(security, is_manual, is_set, name));
}

HANDLE watched_CreateWaitableTimerExW(
    void *security, const WCHAR *name, DWORD flags, DWORD access) {
    return opened((CreateWaitableTimerExW)(security, name, flags, access));
}

static DWORD WINAPI enter_seat(void *argument) {
    struct seat *seat = argument;
    occupy_seat(seat);
    DWORD result = ((LPTHREAD_START_ROUTINE)seat->entry)(seat->argument);
    vacate_seat(seat);
    return result;
}

HANDLE watched_CreateThread(void *security, SIZE_T stack_size, LPTHREAD_START_ROUTINE entry,
    void *argument, DWORD flags, DWORD *id) {
    if (must_fail(THREADS))
        return NULL;
    struct seat *seat = reserve_seat((void (*)(void))entry, argument, stack_size);
    HANDLE thread = (CreateThread)(security, stack_size, enter_seat, seat, flags, id);
    assert_true(thread != NULL);
    return thread;
}

/* A wait for a timer is over in 20 ms, and does not count as sleep. */
DWORD watched_WaitForSingleObject(HANDLE handle, DWORD timeout) {
    bool is_join = GetThreadId(handle) != 0;
    if (is_join)
        begin_sleep(handle);
    assert_int_equal((WaitForSingleObject)(handle, timeout), WAIT_OBJECT_0);
    if (is_join)
        end_sleep(0);
    return WAIT_OBJECT_0;
}

BOOL watched_CloseHandle(HANDLE handle) {
    if (GetThreadId(handle) != 0) {
        assert_true(is_signalled(handle));
        count_join();
    } else {
        count_descriptors(-1);
    }
    assert_true((CloseHandle)(handle));
    return TRUE;
}

BOOL watched_QueryPerformanceCounter(LARGE_INTEGER *count) {
    LARGE_INTEGER rate;
    QueryPerformanceFrequency(&rate);
    count->QuadPart =
        frozen_at / SECOND * rate.QuadPart + frozen_at % SECOND * rate.QuadPart / SECOND;
    return reads_frozen_clock() || (QueryPerformanceCounter)(count);
}

static void CALLBACK run_out(void *argument, BOOLEAN has_fired) {
    (void)argument, (void)has_fired;
    bark();
}

void wind_up_watchdog(void) {
    static HANDLE timer;
    if (timer)
        assert_true(DeleteTimerQueueTimer(NULL, timer, INVALID_HANDLE_VALUE));
    assert_true(CreateTimerQueueTimer(&timer, NULL, run_out, NULL, WATCHDOG_SECONDS * 1000, 0, 0));
}

bool is_signalled(void *handle) {
    return (WaitForSingleObject)(handle, 0) == WAIT_OBJECT_0;
}

bool await_signalled(void *handle) {
    return (WaitForSingleObject)(handle, INFINITE) == WAIT_OBJECT_0;
}

WINBASEAPI HRESULT WINAPI GetThreadDescription(HANDLE thread, PWSTR *name);

void get_own_name(char *name, size_t size) {
    WCHAR *wide;
    assert_true(SUCCEEDED(GetThreadDescription(GetCurrentThread(), &wide)));
    assert_true(WideCharToMultiByte(CP_UTF8, 0, wide, -1, name, (int)size, NULL, NULL));
    LocalFree(wide);
}

int own_priority(void) {
    return GetThreadPriority(GetCurrentThread());
}

void lower_own_priority(void) {
    assert_true(SetThreadPriority(GetCurrentThread(), own_priority() - 1));
}
#endif
