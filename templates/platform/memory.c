//> Memory.

/* Two lines of 64 bytes, since many processors fetch them in pairs. */
enum { POOL__CACHE_LINE = 128 };

#if !POOL__HAS_ALLOCATOR
/* The size is a multiple of the alignment. */
static void *pool__allocate_aligned(size_t size, size_t alignment) {
    return aligned_alloc(alignment, size);
}

static void pool__free_aligned(void *memory) {
    free(memory);
}
#endif

#if POOL__HAS_PAGES && !POOL__HAS_ALLOCATOR
#include <sys/mman.h>

/* For memory that must go back to the system when it is freed, which malloc would keep. */
static void *pool__map_pages(size_t size) {
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

static void pool__unmap_pages(void *pages, size_t size) {
    munmap(pages, size);
}
#endif
