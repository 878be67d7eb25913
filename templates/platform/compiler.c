//> What the compiler is told about fast and slow paths.

#ifdef __GNUC__
#define POOL__OUT_OF_LINE __attribute__((noinline))
#define POOL__RARE __attribute__((noinline, cold))
#else
#define POOL__OUT_OF_LINE
#define POOL__RARE
#endif

/* Also for public functions, which link-time optimization can then inline into their callers. */
#ifdef __clang__
#define POOL__INLINE __attribute__((always_inline))
#else
#define POOL__INLINE inline
#endif

#if POOL__HAS_TIMERS
static unsigned pool__highest_bit(uint64_t bits) {
#ifdef __GNUC__
    return 63U - (unsigned)__builtin_clzll(bits);
#else
    unsigned bit = 0;
    while (bits >>= 1)
        bit++;
    return bit;
#endif
}
#endif

#if POOL__HAS_NESTING
/* Not the address of a local, which AddressSanitizer may keep on the heap. */
static uintptr_t pool__stack_position(void) {
#ifdef __GNUC__
    return (uintptr_t)__builtin_frame_address(0);
#else
    volatile char here = 0;
    return (uintptr_t)&here;
#endif
}
#endif
