//> Windows: the calls into kernel32

#ifdef POOL__WINDOWS
/* <windows.h> would take thousands of names, such as ERROR, near and Rectangle. These declarations
 * agree with its own, so it may come before them or after. The brackets keep macros off them. */
#define POOL__KERNEL32(result) __declspec(dllimport) result __stdcall

#ifdef _WIN64
typedef unsigned long long pool__ulong_ptr;
typedef long long(__stdcall *pool__procedure)(void);
#else
typedef unsigned long pool__ulong_ptr;
typedef int(__stdcall *pool__procedure)(void);
#endif
#ifdef NO_STRICT
typedef void *pool__library;
#else
typedef struct HINSTANCE__ *pool__library;
#endif

/* Only pointers to these are passed, to memory of the same layout. */
union _LARGE_INTEGER;
struct _GROUP_AFFINITY;
struct _RTL_CONDITION_VARIABLE;
struct _RTL_SRWLOCK;
struct _SECURITY_ATTRIBUTES;

#define POOL__INFINITE 0xFFFFFFFFUL

#ifdef __clang__ /* MinGW leaves dllimport off some of them */
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdll-attribute-on-redeclaration"
#endif
//> clang-format would take these for calls.
// clang-format off
POOL__KERNEL32(int) (QueryPerformanceCounter)(union _LARGE_INTEGER *);
POOL__KERNEL32(int) (QueryPerformanceFrequency)(union _LARGE_INTEGER *);
POOL__KERNEL32(void) (AcquireSRWLockExclusive)(struct _RTL_SRWLOCK *);
POOL__KERNEL32(void) (ReleaseSRWLockExclusive)(struct _RTL_SRWLOCK *);
POOL__KERNEL32(int) (SleepConditionVariableSRW)(
    struct _RTL_CONDITION_VARIABLE *, struct _RTL_SRWLOCK *, unsigned long, unsigned long);
POOL__KERNEL32(void) (WakeConditionVariable)(struct _RTL_CONDITION_VARIABLE *);
POOL__KERNEL32(void *) (CreateWaitableTimerExW)(
    struct _SECURITY_ATTRIBUTES *, const wchar_t *, unsigned long, unsigned long);
POOL__KERNEL32(int) (SetWaitableTimer)(void *, const union _LARGE_INTEGER *, long,
    void (__stdcall *)(void *, unsigned long, unsigned long), void *, int);
POOL__KERNEL32(unsigned long) (WaitForSingleObject)(void *, unsigned long);
POOL__KERNEL32(int) (CloseHandle)(void *);
POOL__KERNEL32(unsigned long) (SleepEx)(unsigned long, int);
POOL__KERNEL32(int) (SwitchToThread)(void);
POOL__KERNEL32(void *) (CreateThread)(struct _SECURITY_ATTRIBUTES *, pool__ulong_ptr,
    unsigned long (__stdcall *)(void *), void *, unsigned long, unsigned long *);
POOL__KERNEL32(void *) (GetCurrentThread)(void);
POOL__KERNEL32(int) (GetThreadPriority)(void *);
POOL__KERNEL32(int) (SetThreadPriority)(void *, int);
POOL__KERNEL32(int) (GetThreadGroupAffinity)(void *, struct _GROUP_AFFINITY *);
POOL__KERNEL32(int) (SetThreadGroupAffinity)(
    void *, const struct _GROUP_AFFINITY *, struct _GROUP_AFFINITY *);
POOL__KERNEL32(pool__library) (GetModuleHandleW)(const wchar_t *);
POOL__KERNEL32(pool__procedure) (GetProcAddress)(pool__library, const char *);
POOL__KERNEL32(int) (MultiByteToWideChar)(
    unsigned, unsigned long, const char *, int, wchar_t *, int);
POOL__KERNEL32(void) (GetCurrentThreadStackLimits)(pool__ulong_ptr *, pool__ulong_ptr *);
POOL__KERNEL32(void *) (VirtualAlloc)(void *, pool__ulong_ptr, unsigned long, unsigned long);
POOL__KERNEL32(int) (VirtualFree)(void *, pool__ulong_ptr, unsigned long);
POOL__KERNEL32(void) (FlushProcessWriteBuffers)(void);
#if POOL__HAS_COMPLETIONS
POOL__KERNEL32(void *) (CreateEventW)(struct _SECURITY_ATTRIBUTES *, int, int, const wchar_t *);
POOL__KERNEL32(int) (SetEvent)(void *);
POOL__KERNEL32(int) (ResetEvent)(void *);
#endif
POOL__KERNEL32(void *) (GetCurrentProcess)(void);
POOL__KERNEL32(unsigned long) (GetActiveProcessorCount)(unsigned short);
POOL__KERNEL32(int) (GetProcessGroupAffinity)(void *, unsigned short *, unsigned short *);
// clang-format on
#ifdef __clang__
#pragma clang diagnostic pop
#endif
#endif /* POOL__WINDOWS */
