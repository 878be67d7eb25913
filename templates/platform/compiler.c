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
