/* Store buffers, as on x86. A store weaker than seq_cst goes to memory at once, but other threads
 * go on loading the value that it replaced until it is flushed, oldest first. */
#include "parts.h"

enum { MAX_BUFFERED = 32 };

typedef struct buffered_store {
    int thread;
    const void *address;
    version replaced;
} buffered_store;

static buffered_store buffered[MAX_BUFFERED];
static int buffered_count;

void empty_buffers(void) {
    buffered_count = 0;
}

/* Flushes those of a thread's stores that are among the first `limit` of all. */
static void flush_before(int thread, int limit) {
    int kept = 0;
    for (int i = 0; i < buffered_count; i++)
        if (buffered[i].thread != thread || i >= limit)
            buffered[kept++] = buffered[i];
    buffered_count = kept;
}

void flush_stores(int thread) {
    flush_before(thread, buffered_count);
}

/* Leaves room for one more. */
void age_buffers(void) {
    if (buffered_count == MAX_BUFFERED || (buffered_count > 0 && sim_one_in(today.flush_odds)))
        flush_before(buffered[0].thread, 1);
}

void buffer_store(const void *address, const version *replaced) {
    buffered[buffered_count++] = (buffered_store){sim_self(), address, *replaced};
}

/* The oldest store to the address that this thread cannot see yet, or -1. */
static int hidden_store(const void *address) {
    for (int i = 0; i < buffered_count; i++)
        if (buffered[i].address == address && buffered[i].thread != sim_self())
            return i;
    return -1;
}

void flush_stores_to(const void *address) {
    for (int i; (i = hidden_store(address)) >= 0;)
        flush_before(buffered[i].thread, i + 1);
}

version *version_behind_buffers(const void *address) {
    int hidden = hidden_store(address);
    return hidden < 0 ? NULL : &buffered[hidden].replaced;
}
