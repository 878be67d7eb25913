/* The part of divert.h that is for a pool on Windows. */
#ifndef DIVERT_WINDOWS_H
#define DIVERT_WINDOWS_H

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

void *watched_VirtualAlloc(void *at, SIZE_T size, DWORD kind, DWORD access);
BOOL watched_VirtualFree(void *block, SIZE_T size, DWORD kind);
HANDLE watched_CreateEventW(void *security, BOOL is_manual, BOOL is_set, const WCHAR *name);
HANDLE watched_CreateWaitableTimerExW(void *security, const WCHAR *name, DWORD flags, DWORD access);
HANDLE watched_CreateThread(void *security, SIZE_T stack_size, LPTHREAD_START_ROUTINE entry,
    void *argument, DWORD flags, DWORD *id);
DWORD watched_WaitForSingleObject(HANDLE handle, DWORD timeout);
BOOL watched_CloseHandle(HANDLE handle);
BOOL watched_QueryPerformanceCounter(LARGE_INTEGER *count);
#define _aligned_malloc(size, alignment) watched_aligned_alloc(alignment, size)
#define _aligned_free(block) watched_free(block)
#define VirtualAlloc(...) watched_VirtualAlloc(__VA_ARGS__)
#define VirtualFree(...) watched_VirtualFree(__VA_ARGS__)
#define CreateEventW(...) watched_CreateEventW(__VA_ARGS__)
#define CreateWaitableTimerExW(...) watched_CreateWaitableTimerExW(__VA_ARGS__)
#define CreateThread(...) watched_CreateThread(__VA_ARGS__)
#define WaitForSingleObject(...) watched_WaitForSingleObject(__VA_ARGS__)
#define CloseHandle(...) watched_CloseHandle(__VA_ARGS__)
#define QueryPerformanceCounter(...) watched_QueryPerformanceCounter(__VA_ARGS__)
#define SetEvent(event) (count_write(), (SetEvent)(event))
#define SleepConditionVariableSRW(on, ...)                                                         \
    SLEEPING(on, (SleepConditionVariableSRW)(on, __VA_ARGS__))
#define WakeConditionVariable(on) (note_wake(on), (WakeConditionVariable)(on))

#endif
