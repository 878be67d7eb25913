#include "suite.h"

enum { JUNK = 0xA5, MOST_ALIGNMENT = _Alignof(max_align_t), GUARD_SIZE = 16, ARENA_PAGE = 4096 };

/* Just before each block; after it come GUARD_SIZE bytes of junk. */
struct block_label {
    size_t size;
    void *context, *from_heap;
};

enum { OVERHEAD = sizeof(struct block_label) + 3 * (size_t)MOST_ALIGNMENT + GUARD_SIZE };

static unsigned char arena[HAS_ALLOCATOR ? ARENA_SIZE : 1];
static atomic_size_t arena_used;
static bool is_in_arena;
static atomic_long calls_to_allocate;

long allocator_calls(void) {
    return PEEK(calls_to_allocate);
}

void enter_arena(void) {
    arena_used = 0;
    is_in_arena = true;
}

static bool is_junk(const unsigned char *bytes, size_t size) {
    return bytes[0] == JUNK && memcmp(bytes, bytes + 1, size - 1) == 0;
}

struct arena_use leave_arena(void) {
    is_in_arena = false;
    struct arena_use use = {arena_used, 0};
    for (size_t at = 0; at + ARENA_PAGE <= use.reserved; at += ARENA_PAGE)
        use.touched += is_junk(arena + at, ARENA_PAGE) ? 0 : ARENA_PAGE;
    return use;
}

static unsigned char *take_from_arena(size_t size) {
    size_t start = TALLY(arena_used, size);
    assert_true(start + size <= sizeof arena);
    return arena + start;
}

void *test_allocate(void *context, size_t size, size_t alignment) {
    assert_true(context == &pool || !context);
    assert_true(size > 0 && alignment > 0 && alignment <= MOST_ALIGNMENT);
    assert_true((alignment & (alignment - 1)) == 0);
    TALLY(calls_to_allocate, 1);
    unsigned char *room = is_in_arena ? take_from_arena(size + OVERHEAD) : malloc(size + OVERHEAD);
    if (!room)
        return NULL;
    memset(room, JUNK, size + OVERHEAD);

    struct block_label label = {size, context, is_in_arena ? NULL : room};
    unsigned char *block = room + sizeof label;
    block += -(uintptr_t)block % (2 * alignment) + alignment;
    memcpy(block - sizeof label, &label, sizeof label);
    return block;
}

void test_deallocate(void *context, void *memory, size_t size) {
    unsigned char *block = memory;
    struct block_label label;
    memcpy(&label, block - sizeof label, sizeof label);
    assert_true(label.size == size && label.context == context);
    assert_true(is_junk(block + size, GUARD_SIZE));
    memset(block - sizeof label, JUNK, sizeof label);
    free(label.from_heap);
}
