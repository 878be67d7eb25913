//> The heavy half of an asymmetric barrier.

/* pool__barrier_everywhere makes every running thread of the process pass a full memory barrier.
 * So where two threads each store and then load, the frequent one needs only a compiler fence. */
#if defined(__linux__) && !defined(POOLGEN_PORTABLE)
/* From <linux/membarrier.h>, which a libc need not ship. */
enum { POOL__MEMBARRIER_PRIVATE_EXPEDITED = 8, POOL__MEMBARRIER_REGISTER = 16 };

static bool pool__membarrier(int command) {
    return syscall(SYS_membarrier, command, 0, 0) == 0;
}

static bool pool__enable_barrier(void) {
    return pool__membarrier(POOL__MEMBARRIER_REGISTER) &&
        pool__membarrier(POOL__MEMBARRIER_PRIVATE_EXPEDITED);
}

static void pool__barrier_everywhere(void) {
    /* Once enabled, only a later seccomp filter or a kernel out of memory refuses it. Then outwait
     * the stores in flight, which take nanoseconds, by a whole scheduler tick. */
    if (!pool__membarrier(POOL__MEMBARRIER_PRIVATE_EXPEDITED))
        pool__nap(10000000);
}
#else
static bool pool__enable_barrier(void) {
    return false;
}

static void pool__barrier_everywhere(void) {
}
#endif
