/* Caches that never evict, in place of machine/races.c. A line has many readers or one writer. A
 * thread that lacks it waits for a transfer: a read behind the writes before it, and a write behind
 * everything. The first touch of a line takes it from no one, and is free unless the model is
 * harsh. */
#include "traffic.h"

#include <string.h>

enum { LINE_SIZE = 64, TABLE_SIZE = 1 << 18, LONGEST_LEAD = 50 };

typedef struct line {
    uintptr_t number;
    unsigned holder_count;
    bool is_held_by[SIM_MAX_THREADS];
    int64_t readable_at, settled_at; /* when a read may begin, and a write */
    const void *last_writer;
} line;

bool is_counting;
uint64_t transfers;

static line table[TABLE_SIZE];
static unsigned lines_used;

static line *line_at(uintptr_t number) {
    uintptr_t slot = number % TABLE_SIZE;
    while (table[slot].number && table[slot].number != number)
        slot = (slot + 1) % TABLE_SIZE;
    if (!table[slot].number)
        REQUIRE(++lines_used < TABLE_SIZE / 2, "the run touches too much memory");
    table[slot].number = number;
    return &table[slot];
}

static void transfer(line *wanted, bool writes, const void *code) {
    int64_t ready = writes ? wanted->settled_at : wanted->readable_at;
    int64_t wait = (ready > own_time() ? ready - own_time() : 0) + TRANSFER_COST;
    spend(wait);
    if (wanted->settled_at < own_time())
        wanted->settled_at = own_time();
    if (writes)
        wanted->readable_at = own_time();
    else if (is_harsh)
        wanted->readable_at = own_time() - TRANSFER_COST + READER_GAP;
    if (is_counting) {
        transfers++;
        blame(&(taking){wanted->number * LINE_SIZE, code, wanted->last_writer, writes, wait});
    }
}

static void touch(line *wanted, bool writes, const void *code) {
    bool is_held = wanted->is_held_by[sim_self()];
    bool others_hold = wanted->holder_count > (unsigned)is_held;
    if (others_hold && (writes || !is_held))
        transfer(wanted, writes, code);
    if (is_harsh && wanted->holder_count == 0)
        spend(TRANSFER_COST);
    if (others_hold && writes) {
        memset(wanted->is_held_by, false, sizeof wanted->is_held_by);
        wanted->holder_count = is_held;
    }
    wanted->is_held_by[sim_self()] = true;
    wanted->holder_count += !is_held;
    if (writes)
        wanted->last_writer = code;
    spend(ACCESS_COST);
}

void check_access(const void *address, size_t size, unsigned kind, const void *code) {
    if (is_harsh && (kind & UPDATE)) {
        spend(UPDATE_COST);
        kind |= WRITE;
    }
    if (size == 0 || is_thread_local(address))
        return;
    /* An atomic operation has caught up already, and must not be split. */
    if (!(kind & ATOMIC) && own_time() - sim_now() > LONGEST_LEAD)
        catch_up();
    uintptr_t last = ((uintptr_t)address + size - 1) / LINE_SIZE;
    for (uintptr_t number = (uintptr_t)address / LINE_SIZE; number <= last; number++)
        touch(line_at(number), kind & WRITE, code);
}

/* The rest of what the machine tells races.c is of no use here. */

moment *moment_of(const void *object) {
    static moment unused;
    (void)object;
    return &unused;
}

const moment *own_knowledge(void) {
    return moment_of(NULL);
}

void merge(moment *into, const moment *from) {
    (void)into, (void)from;
}

void check_release_of(const void *block, size_t size, const void *code) {
    (void)block, (void)size, (void)code;
}

#define IGNORES(name, type)                                                                        \
    void name(type unused) {                                                                       \
        (void)unused;                                                                              \
    }

IGNORES(begin_history, int)
IGNORES(learn_from, int)
IGNORES(learn, const moment *)
IGNORES(publish, moment *)
IGNORES(sim_release, const void *)
IGNORES(sim_acquire, const void *)
