//> Memory for structures whose fields are laid out by cache line.

/* Two lines of 64 bytes, since many processors fetch them in pairs. */
enum { POOL__CACHE_LINE = 128 };

static void *pool__allocate_zeroed(size_t alignment, size_t size) {
    void *memory = aligned_alloc(alignment, size);
    return memory ? memset(memory, 0, size) : NULL;
}
