#include "divert.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>

#if defined(__APPLE__)
#include <malloc/malloc.h>
#define malloc_usable_size malloc_size
#elif defined(__FreeBSD__)
#include <malloc_np.h>
#else
size_t malloc_usable_size(void *block);
#endif

static atomic_long allocations, bytes, descriptors, writes;

long allocations_made(void) {
    return PEEK(allocations);
}

long bytes_held(void) {
    return PEEK(bytes);
}

long descriptors_held(void) {
    return PEEK(descriptors);
}

long writes_made(void) {
    return PEEK(writes);
}

void count_bytes(long change) {
    TALLY(bytes, change);
}

void count_descriptors(long change) {
    TALLY(descriptors, change);
}

void count_write(void) {
    TALLY(writes, 1);
}

bool out_of_memory(void) {
    TALLY(allocations, 1);
    if (!must_fail(MEMORY))
        return false;
    errno = ENOMEM;
    return true;
}

#if ON_WINDOWS
/* Its aligned blocks have calls of their own, so every block is one, with its size before it. */
enum { ALIGNMENT = 128 };

static size_t *header_of(void *block) {
    return block ? (size_t *)((char *)block - ALIGNMENT) : NULL;
}

static void *resize(void *block, size_t size) {
    size_t *header = _aligned_realloc(header_of(block), ALIGNMENT + size, ALIGNMENT);
    if (!header)
        return NULL;
    *header = size;
    return (char *)header + ALIGNMENT;
}

#define SYSTEM_ALIGNED_ALLOC(alignment, size) ((alignment) <= ALIGNMENT ? resize(NULL, size) : NULL)
#define SYSTEM_REALLOC resize
#define SYSTEM_FREE(block) (_aligned_free)(header_of(block))
#define malloc_usable_size(block) (*header_of(block))
#else
#define SYSTEM_ALIGNED_ALLOC (aligned_alloc)
#define SYSTEM_REALLOC (realloc)
#define SYSTEM_FREE (free)
#endif

static long size_of(void *block) {
    return block ? (long)malloc_usable_size(block) : 0;
}

static void *counted(void *block) {
    TALLY(bytes, size_of(block));
    return block;
}

void *watched_malloc(size_t size) {
    return out_of_memory() ? NULL : counted(SYSTEM_REALLOC(NULL, size));
}

void *watched_calloc(size_t count, size_t size) {
    void *block = watched_malloc(count * size);
    return block ? memset(block, 0, count * size) : NULL;
}

void *watched_aligned_alloc(size_t alignment, size_t size) {
    return out_of_memory() ? NULL : counted(SYSTEM_ALIGNED_ALLOC(alignment, size));
}

void *watched_realloc(void *block, size_t size) {
    long old_size = size_of(block);
    void *moved = out_of_memory() ? NULL : counted(SYSTEM_REALLOC(block, size));
    if (moved)
        TALLY(bytes, -old_size);
    return moved;
}

void watched_free(void *block) {
    TALLY(bytes, -size_of(block));
    SYSTEM_FREE(block);
}

#if ON_POSIX
enum { TRACKED_DESCRIPTORS = 1024 };
static atomic_bool is_pool_descriptor[TRACKED_DESCRIPTORS];

void *watched_mmap(void *at, size_t size, int access, int flags, int file, off_t offset) {
    void *block = out_of_memory() ? MAP_FAILED : (mmap)(at, size, access, flags, file, offset);
    if (block != MAP_FAILED)
        TALLY(bytes, (long)size);
    return block;
}

int watched_munmap(void *block, size_t size) {
    TALLY(bytes, -(long)size);
    return (munmap)(block, size);
}

static bool out_of_descriptors(void) {
    if (!must_fail(DESCRIPTORS))
        return false;
    errno = EMFILE;
    return true;
}

static bool trackable(int descriptor) {
    return descriptor >= 0 && descriptor < TRACKED_DESCRIPTORS;
}

static int opened(int descriptor) {
    if (trackable(descriptor)) {
        is_pool_descriptor[descriptor] = true;
        TALLY(descriptors, 1);
    }
    return descriptor;
}

#if ON_LINUX
int watched_eventfd(unsigned count, int flags) {
    return out_of_descriptors() ? -1 : opened((eventfd)(count, flags));
}
#endif

int watched_pipe(int ends[2]) {
    if (out_of_descriptors() || (pipe)(ends) != 0)
        return -1;
    opened(ends[0]);
    opened(ends[1]);
    return 0;
}

int watched_close(int descriptor) {
    if (trackable(descriptor) && atomic_exchange(&is_pool_descriptor[descriptor], false))
        TALLY(descriptors, -1);
    return (close)(descriptor);
}

ssize_t watched_write(int descriptor, const void *data, size_t size) {
    count_write();
    return (write)(descriptor, data, size);
}
#endif
