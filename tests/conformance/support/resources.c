#include "system.h"

#include <errno.h>
#include <malloc.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/types.h>

enum { TRACKED_DESCRIPTORS = 1024 };

static atomic_long allocations, bytes, descriptors, writes;
static atomic_bool is_pool_descriptor[TRACKED_DESCRIPTORS];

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

static bool out_of_memory(void) {
    TALLY(allocations, 1);
    if (!must_fail(MEMORY))
        return false;
    errno = ENOMEM;
    return true;
}

static long size_of(void *block) {
    return block ? (long)malloc_usable_size(block) : 0;
}

static void *counted(void *block) {
    TALLY(bytes, size_of(block));
    return block;
}

WRAPPED(void *, malloc, (size_t size)) {
    return out_of_memory() ? NULL : counted(__real_malloc(size));
}

WRAPPED(void *, calloc, (size_t count, size_t size)) {
    return out_of_memory() ? NULL : counted(__real_calloc(count, size));
}

WRAPPED(void *, aligned_alloc, (size_t alignment, size_t size)) {
    return out_of_memory() ? NULL : counted(__real_aligned_alloc(alignment, size));
}

WRAPPED(void *, realloc, (void *block, size_t size)) {
    long old_size = size_of(block);
    void *moved = out_of_memory() ? NULL : counted(__real_realloc(block, size));
    if (moved)
        TALLY(bytes, -old_size);
    return moved;
}

WRAPPED(void, free, (void *block)) {
    TALLY(bytes, -size_of(block));
    __real_free(block);
}

WRAPPED(void *, mmap, (void *at, size_t size, int access, int flags, int file, off_t offset)) {
    void *block = out_of_memory() ? MAP_FAILED : __real_mmap(at, size, access, flags, file, offset);
    if (block != MAP_FAILED)
        TALLY(bytes, (long)size);
    return block;
}

WRAPPED(int, munmap, (void *block, size_t size)) {
    TALLY(bytes, -(long)size);
    return __real_munmap(block, size);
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

WRAPPED(int, eventfd, (unsigned count, int flags)) {
    return out_of_descriptors() ? -1 : opened(__real_eventfd(count, flags));
}

WRAPPED(int, pipe, (int ends[2])) {
    if (out_of_descriptors() || __real_pipe(ends) != 0)
        return -1;
    opened(ends[0]);
    opened(ends[1]);
    return 0;
}

WRAPPED(int, close, (int descriptor)) {
    if (trackable(descriptor) && atomic_exchange(&is_pool_descriptor[descriptor], false))
        TALLY(descriptors, -1);
    return __real_close(descriptor);
}

WRAPPED(ssize_t, write, (int descriptor, const void *data, size_t size)) {
    TALLY(writes, 1);
    return __real_write(descriptor, data, size);
}
