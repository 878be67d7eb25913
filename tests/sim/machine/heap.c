/* Memory that is never used twice in a run, so that a touch after it is freed always shows. */
#include "parts.h"

#include <string.h>
#include <sys/mman.h>

enum { ARENA_SIZE = 32 << 20, GRAIN = 256, JUNK = 0xA5 };

static _Alignas(GRAIN) char arena[ARENA_SIZE];
static bool is_live[ARENA_SIZE / GRAIN];
static size_t block_sizes[ARENA_SIZE / GRAIN]; /* at the first grain of a live block */
static size_t grains_used, live_blocks;

void reset_heap(void) {
    grains_used = 0;
}

static size_t grain_of(const void *address) {
    return ((uintptr_t)address - (uintptr_t)arena) / GRAIN;
}

static size_t grains_for(size_t size) {
    return (size + GRAIN - 1) / GRAIN;
}

bool is_freed(const void *address) {
    return grain_of(address) < ARENA_SIZE / GRAIN && !is_live[grain_of(address)];
}

void check_heap_is_empty(void) {
    REQUIRE(live_blocks == 0, "%zu blocks of memory have leaked", live_blocks);
}

static void *allocate(size_t size, int filling) {
    size_t first = grains_used;
    grains_used += grains_for(size) + 1; /* the gap catches an overrun */
    REQUIRE(grains_used <= ARENA_SIZE / GRAIN, "the run allocates too much");
    memset(&is_live[first], true, grains_for(size));
    block_sizes[first] = size;
    live_blocks++;
    return memset(&arena[first * GRAIN], filling, size);
}

static void release(void *memory, const void *code) {
    if (!memory)
        return;
    size_t first = grain_of(memory);
    REQUIRE(first < grains_used && block_sizes[first] > 0, "bad free in %s", place_of(code));
    check_release_of(memory, block_sizes[first], code);
    memset(&is_live[first], false, grains_for(block_sizes[first]));
    block_sizes[first] = 0;
    live_blocks--;
}

void *sim_allocate(size_t size) {
    return allocate(size, JUNK);
}

void sim_free(void *memory) {
    release(memory, CALLER);
}

void *fake_malloc(size_t size) {
    return sim_fault("malloc") ? NULL : allocate(size, JUNK);
}

void *fake_calloc(size_t count, size_t size) {
    return sim_fault("calloc") ? NULL : allocate(count * size, 0);
}

void *fake_aligned_alloc(size_t alignment, size_t size) {
    REQUIRE(GRAIN % alignment == 0 && size % alignment == 0, "aligned_alloc: bad alignment");
    return fake_malloc(size);
}

void *fake_realloc(void *old, size_t size) {
    void *memory = fake_malloc(size);
    if (memory && old) {
        size_t old_size = block_sizes[grain_of(old)];
        memcpy(memory, old, old_size < size ? old_size : size);
        release(old, CALLER);
    }
    return memory;
}

void fake_free(void *memory) {
    release(memory, CALLER);
}

void *fake_mmap(void *hint, size_t size, int protection, int flags, int descriptor, off_t offset) {
    (void)protection;
    REQUIRE(!hint && (flags & MAP_ANONYMOUS) && descriptor < 0 && !offset, "mmap: not modelled");
    return sim_fault("mmap") ? MAP_FAILED : allocate(size, 0);
}

int fake_munmap(void *memory, size_t size) {
    REQUIRE(block_sizes[grain_of(memory)] == size, "munmap: not what was mapped");
    release(memory, CALLER);
    return 0;
}
