//> The platform contract: all that a pool asks of the system
//> The files that follow keep it:
//>
//>   Linux            linux.c, linux_cpus.c, glibc.c, posix.c
//>   Windows          windows_calls.c, windows.c
//>   any other        portable.c, posix.c; on Linux too under -DPOOLGEN_PORTABLE
//>   each of them     process.c, stack.c, streams.c

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define POOL__WINDOWS
typedef void *pool__thread;
#else
#if defined(__linux__) && !defined(POOLGEN_PORTABLE)
#define POOL__LINUX
#endif
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>
#if !defined(CLOCK_MONOTONIC) || !defined(SIG_SETMASK)
#error "A header came first and hid POSIX. Compile with -D_GNU_SOURCE, or -std=gnu11."
#endif
typedef pthread_t pool__thread;
#endif

//> insert library drops

/* The monotonic clock, in nanoseconds. A nap is under a second, whatever signals arrive. */
static int64_t pool__now(void);
static void pool__nap(long nanoseconds);
static void pool__yield(void);

/* A parker carries one signal to one thread. pool__park returns false if the deadline came first.
 * The owner may close it once pool__park has returned true, or if no one will unpark it. */
typedef struct pool__parker pool__parker;
enum { POOL__SIGNALLED, POOL__AWAKE, POOL__BEING_WOKEN, POOL__ASLEEP }; /* its `state` */
static void pool__open_parker(pool__parker *parker);
static void pool__close_parker(pool__parker *parker);
static bool pool__park(pool__parker *parker, int64_t deadline);
static void pool__unpark(pool__parker *parker);
/* For the wait for a timer, which the system must not draw out to save power. */
static bool pool__park_punctually(pool__parker *parker, int64_t deadline);

/* The heritage is what workers take from the pool's creator, not from whoever starts them.
 * If the creator calls pool__start_thread, that notes its signal mask anew. The thread runs
 * pool__worker_main, which sets it up first, and is joined once. */
typedef struct pool__heritage pool__heritage;
static void pool__capture_heritage(pool__heritage *heritage);
static bool pool__start_thread(
    pool__thread *thread, pool__heritage *heritage, uint64_t stack_bytes, void *argument);
static void *pool__worker_main(void *argument);
static void pool__set_up_thread(const pool__heritage *heritage, const char *name, unsigned number);
static void pool__join_thread(pool__thread thread);

/* pool__process is a number that fork() changes in the child, and is cheap enough for every task.
 * That holds once pool__watch_forks has returned true, which only a lack of memory prevents. */
static bool pool__watch_forks(void);
static int pool__process(void);

/* How many bytes of this thread's stack lie beyond the position, or 0 if the system cannot say. */
static size_t pool__stack_beyond(uintptr_t position);

/* The size is a multiple of the alignment, which is at least that of a pointer. */
static void *pool__allocate_aligned(size_t size, size_t alignment);
static void pool__free_aligned(void *memory);

/* For memory that must go back to the system when it is freed, which malloc would keep. */
static void *pool__map_pages(size_t size);
static void pool__unmap_pages(void *pages, size_t size);

/* Once enabled, the barrier makes every running thread of the process pass a full memory barrier.
 * So where two threads each store and then load, the frequent one needs only a compiler fence. */
static bool pool__enable_barrier(void);
static void pool__barrier_everywhere(void);

/* A beacon's `read_end` is ready, for an event loop, while it is lit. A zeroed one is closed. */
typedef struct pool__beacon pool__beacon;
static bool pool__open_beacon(pool__beacon *beacon);
static void pool__close_beacon(pool__beacon *beacon);
static void pool__set_beacon(pool__beacon *beacon, bool lit);

/* How many CPUs the calling thread may keep busy; at least 1. */
static unsigned pool__cpus(void);

/* From the first until the second, which takes what the first gave, a newline is one byte. */
static int pool__begin_binary(FILE *stream);
static void pool__end_binary(FILE *stream, int mode);

//> into feature macros
/* The system's own calls must be visible, whichever standard the project's flags ask for. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#if defined(__APPLE__) && !defined(_DARWIN_C_SOURCE)
#define _DARWIN_C_SOURCE
#elif defined(__NetBSD__) && !defined(_NETBSD_SOURCE)
#define _NETBSD_SOURCE
#elif defined(__FreeBSD__) || defined(__OpenBSD__) || defined(__DragonFly__)
#undef _POSIX_C_SOURCE
#undef _POSIX_SOURCE
#undef _XOPEN_SOURCE
#endif
