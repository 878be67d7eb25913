//> The compiler and the processor
//> What C11 cannot say to them. Each has a plain fallback.

/* clang-cl has the extensions, but does not claim to. */
#if defined(__GNUC__) || defined(__clang__)
#define POOL__GNU_C
#define POOL__OUT_OF_LINE __attribute__((noinline))
#define POOL__RARE __attribute__((noinline, cold))
#define POOL__HOT __attribute__((always_inline)) inline
#else
#define POOL__OUT_OF_LINE
#define POOL__RARE
#define POOL__HOT inline
#endif

/* Also for public functions, which link-time optimization can then inline into their callers.
 * Under the Microsoft ABI, `inline` would leave them out of the object. */
#ifdef __clang__
#define POOL__INLINE __attribute__((always_inline))
#elif defined(__GNUC__)
#define POOL__INLINE inline
#else
#define POOL__INLINE
#endif

/* Without 64-bit atomics the processor needs -latomic, and clang warns of each use. */
#if defined(__clang__) && !defined(__GCC_HAVE_SYNC_COMPARE_AND_SWAP_8)
#pragma clang diagnostic ignored "-Watomic-alignment"
#endif

/* Two lines of 64 bytes, since many processors fetch them in pairs. */
enum { POOL__CACHE_LINE = 128 };

static void pool__relax(unsigned pauses) {
    while (pauses-- > 0) {
#if defined(POOL__GNU_C) && (defined(__x86_64__) || defined(__i386__))
        __builtin_ia32_pause();
#elif defined(POOL__GNU_C) && defined(__aarch64__)
        __asm__ volatile("isb");
#else
        atomic_signal_fence(memory_order_seq_cst);
#endif
    }
}

static void pool__prefetch_to_write(const void *address) {
#if defined(POOL__GNU_C) && defined(__x86_64__)
    /* Without -mprfchw, the built-in function would ask for it only to read. */
    __asm__("prefetchw %0" : : "m"(*(const char *)address));
#elif defined(POOL__GNU_C)
    __builtin_prefetch(address, 1);
#else
    (void)address;
#endif
}

static unsigned pool__highest_bit(uint64_t bits) {
#ifdef POOL__GNU_C
    return 63U - (unsigned)__builtin_clzll(bits);
#else
    unsigned bit = 0;
    while (bits >>= 1)
        bit++;
    return bit;
#endif
}

/* Not the address of a local, which AddressSanitizer may keep on the heap. */
static uintptr_t pool__stack_position(void) {
#ifdef POOL__GNU_C
    return (uintptr_t)__builtin_frame_address(0);
#else
    volatile uintptr_t here = 0;
    here = (uintptr_t)&here;
    return here;
#endif
}
