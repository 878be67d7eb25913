//> glibc: how much of a thread's stack it keeps

#if defined(__GLIBC__) && !defined(POOLGEN_PORTABLE)
/* glibc takes the thread-locals of the program and its libraries out of every stack. These types
 * are from <link.h>, which hides one without _GNU_SOURCE and defines thousands of macros. */
typedef struct pool__segment {
    uint32_t type;
    uintptr_t offset, address, physical_address, file_size, size, rest[8 / sizeof(uintptr_t)];
} pool__segment;

typedef struct pool__module {
    const void *base, *name;
    const pool__segment *segments;
    uint16_t count;
} pool__module;

struct dl_phdr_info;
int dl_iterate_phdr(int (*visit)(struct dl_phdr_info *, size_t, void *), void *data);

static int pool__add_thread_locals(struct dl_phdr_info *info, size_t info_size, void *sum) {
    enum { POOL__PT_TLS = 7 };
    pool__module module;
    memcpy(&module, info, sizeof module);
    for (unsigned i = 0; i < module.count; i++)
        if (module.segments[i].type == POOL__PT_TLS)
            *(size_t *)sum += module.segments[i].size;
    return 0;
}

static size_t pool__measure_overhead(void) {
    size_t sum = 8192; /* for the thread's own record */
    dl_iterate_phdr(pool__add_thread_locals, &sum);
    return sum;
}

/* Measured as the program or library is loaded: in a forked child, the loader's lock may be held by
 * a thread that is not there. It is 0 for a constructor that runs earlier. */
static atomic_size_t pool__overhead_at_load;

#ifdef __GNUC__
__attribute__((constructor)) static void pool__measure_at_load(void) {
    atomic_store(&pool__overhead_at_load, pool__measure_overhead());
}
#endif

static size_t pool__stack_overhead(void) {
    size_t overhead = atomic_load(&pool__overhead_at_load);
    return overhead ? overhead : pool__measure_overhead();
}
#elif !defined(POOL__WINDOWS)
static size_t pool__stack_overhead(void) {
    return 0;
}
#endif
