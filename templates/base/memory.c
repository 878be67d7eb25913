//> Memory

/* What the allocator gave. It lies just before the memory, which the pool aligns itself. */
typedef struct pool__receipt {
    void *start;
    size_t size;
} pool__receipt;

/* `context` is options.context. The memory is not zeroed. */
static void *pool__allocate(void *context, size_t count, size_t size, size_t alignment) {
    if (count > SIZE_MAX / 2 / size)
        return NULL;
#if POOL__HAS_ALLOCATOR
    pool__receipt receipt = {.size = sizeof receipt + alignment + count * size};
    receipt.start = pool__call_allocate(context, receipt.size, _Alignof(pool__receipt));
    if (!receipt.start)
        return NULL;
    char *memory = (char *)receipt.start + sizeof receipt;
    memory += (0 - (uintptr_t)memory) & (alignment - 1);
    memcpy(memory - sizeof receipt, &receipt, sizeof receipt);
    return memory;
#else
    size_t unit = alignment > sizeof(void *) ? alignment : sizeof(void *);
    return pool__allocate_aligned((count * size + unit - 1) / unit * unit, unit);
#endif
}

/* Takes NULL. */
static void pool__deallocate(void *context, void *memory, size_t size) {
#if POOL__HAS_ALLOCATOR
    if (!memory)
        return;
    pool__receipt receipt;
    memcpy(&receipt, (char *)memory - sizeof receipt, sizeof receipt);
    pool__call_deallocate(context, receipt.start, receipt.size);
#else
    pool__free_aligned(memory);
#endif
}

/* For a caller that will not write through it. A cast would draw -Wcast-qual. */
static inline void *pool__without_const(const void *address) {
    union {
        const void *given;
        void *plain;
    } pointer = {address};
    return pointer.plain;
}

#define POOL__NEW(context, count, type) pool__allocate(context, count, sizeof(type), _Alignof(type))

/* Takes NULL. */
static void *pool__zeroed(void *memory, size_t size) {
    return memory ? memset(memory, 0, size) : NULL;
}

#if POOL__HAS_PAGES
/* A burst's memory is mapped, since malloc would keep it afterwards. */
static void *pool__allocate_for_burst(void *context, size_t size) {
    return pool__map_pages(size);
}

static void pool__deallocate_burst(void *context, void *memory, size_t size) {
    pool__unmap_pages(memory, size);
}
#else
static void *pool__allocate_for_burst(void *context, size_t size) {
    return pool__allocate(context, 1, size, POOL__CACHE_LINE);
}

static void pool__deallocate_burst(void *context, void *memory, size_t size) {
    pool__deallocate(context, memory, size);
}
#endif
