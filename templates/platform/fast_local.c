//> One thread-local that is fast in a shared library too

static _Thread_local struct pool__worker *pool__fast_local;

/* There each use of a thread-local calls the loader. The initial-exec model would not, but it makes
 * dlopen fail once a library has some 1.5 KiB of them. So a worker looks: if glibc has put them
 * between its stack and its thread pointer, they are at that offset in every thread. */
#if defined(POOL__LINUX) && defined(__GLIBC__) && defined(__x86_64__) && defined(__PIC__) &&       \
    !defined(__PIE__) &&                                                                           \
    ((defined(__GNUC__) && __GNUC__ >= 11) || (defined(__clang__) && __clang_major__ >= 14))
#define POOL__FAST_THREAD_LOCAL (*pool__find_fast_local())

static atomic_intptr_t pool__fast_offset; /* 0 while unknown; it orders nothing */

static inline char *pool__thread_pointer(void) {
    return __builtin_thread_pointer();
}

static inline struct pool__worker **pool__find_fast_local(void) {
    intptr_t offset = atomic_load_explicit(&pool__fast_offset, memory_order_relaxed);
    return __builtin_expect(offset != 0, 1) ? (void *)(pool__thread_pointer() + offset)
                                            : &pool__fast_local;
}

static void pool__place_fast_local(void) {
    uintptr_t place = (uintptr_t)&pool__fast_local;
    uintptr_t top = (uintptr_t)pool__thread_pointer();
    if ((uintptr_t)__builtin_frame_address(0) < place && place < top)
        atomic_store_explicit(&pool__fast_offset, (intptr_t)(place - top), memory_order_relaxed);
}
#else
#define POOL__FAST_THREAD_LOCAL pool__fast_local
#define pool__place_fast_local() ((void)0)
#endif
