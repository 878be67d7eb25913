/* The C11 memory model, as C++20 repaired it. Each recent store keeps the version that it replaced.
 * An access may act on any version that this thread does not know to be replaced: a load returns
 * it, and a store follows it in the object's modification order.
 *
 * Coherence. A thread knows of a store once an access that wrote or read it happens before.
 *
 * The order of all seq_cst operations is that in which they run. So each one pins the store that it
 * writes or reads, and no later one acts on an older version. A seq_cst fence pins all that its
 * thread knows, and then knows all that is pinned.
 *
 * Progress. A store is forgotten, so that all threads see it, after a number of steps, and whenever
 * every thread is blocked. To forget one only ever takes choices away. */
#include "parts.h"

enum { MAX_RECENT = 128 };

/* Where a store has been made known, other than by happens-before. */
typedef enum notice { PINNED = 1, IN_NOTES = 2 } notice;

typedef struct store {
    version replaced; /* first, so that a version leads to its store */
    const char *address;
    size_t size;
    unsigned made_at, notices;
    bool is_update;
    moment seen_at; /* when each thread first wrote or read it, by its own clock; 0: never */
} store;

static store storage[MAX_RECENT];
/* The stores to one object are in modification order. Those beyond the count are spare. */
static store *recent[MAX_RECENT];
static int recent_count;
static unsigned steps;

void forget_histories(void) {
    recent_count = 0;
}

static void forget(int index) {
    store *spare = recent[index];
    for (recent_count--; index < recent_count; index++)
        recent[index] = recent[index + 1];
    recent[recent_count] = spare;
}

/* Leaves room for one more. */
void age_histories(void) {
    steps++;
    while (recent_count == MAX_RECENT ||
        (recent_count > 0 && steps - recent[0]->made_at > today.history_span))
        forget(0);
}

static bool is_to(const store *each, const atomic_access *at) {
    return each->address == at->address && each->size == at->size;
}

static bool overlaps(const store *each, const char *address, size_t size) {
    return (uintptr_t)each->address < (uintptr_t)address + size &&
        (uintptr_t)address < (uintptr_t)each->address + each->size;
}

static bool is_known(const store *each) {
    const moment *known = own_knowledge();
    for (int i = 0, count = thread_count(); i < count; i++)
        if (each->seen_at.of[i] && each->seen_at.of[i] <= known->of[i])
            return true;
    return false;
}

static void see(store *each, int order) {
    int self = sim_self();
    if (!each->seen_at.of[self])
        each->seen_at.of[self] = own_knowledge()->of[self];
    if (order == __ATOMIC_SEQ_CST)
        each->notices |= PINNED;
}

version *choose_version(const atomic_access *at) {
    version *choices[MAX_RECENT];
    unsigned count = 0;
    for (int i = recent_count - 1; i >= 0; i--) {
        store *each = recent[i];
        if (!is_to(each, at))
            continue;
        if (is_known(each) || (at->order == __ATOMIC_SEQ_CST && (each->notices & PINNED)))
            break;
        choices[count++] = &each->replaced;
    }
    return count == 0 || sim_one_in(today.fresh_odds) ? NULL : choices[sim_choose(count)];
}

/* Nothing may come between a read-modify-write and the version that it read. */
bool may_replace(const version *past) {
    return !past || !((const store *)past)->is_update;
}

static int index_after(const version *past) {
    int index = past ? 0 : recent_count;
    while (index < recent_count && &recent[index]->replaced != past)
        index++;
    return index;
}

void record_load(const atomic_access *at, const version *past) {
    int index = index_after(past) - 1;
    while (index >= 0 && !is_to(recent[index], at))
        index--;
    if (index >= 0)
        see(recent[index], at->order);
}

/* The new store goes just after `past`, of which `replaced` is a copy. */
void record_store(
    const atomic_access *at, const version *past, const version *replaced, bool is_update) {
    if (!recent[0])
        for (int i = 0; i < MAX_RECENT; i++)
            recent[i] = &storage[i];
    /* A store of another size ends the life of the object that was there. */
    for (int i = recent_count - 1; i >= 0; i--)
        if (overlaps(recent[i], at->address, at->size) && !is_to(recent[i], at))
            forget(i);
    int index = index_after(past);
    store *fresh = recent[recent_count];
    *fresh = (store){.replaced = *replaced,
        .address = at->address,
        .size = at->size,
        .made_at = index < recent_count ? recent[index]->made_at : steps,
        .is_update = is_update};
    see(fresh, at->order);
    for (int i = recent_count++; i > index; i--)
        recent[i] = recent[i - 1];
    recent[index] = fresh;
}

static void exchange_notices(notice kind) {
    for (int i = 0; i < recent_count; i++) {
        if (recent[i]->notices & kind)
            see(recent[i], __ATOMIC_RELAXED);
        else if (is_known(recent[i]))
            recent[i]->notices |= kind;
    }
}

void record_total_fence(void) {
    exchange_notices(PINNED);
}

void sim_compare_notes(void) {
    exchange_notices(IN_NOTES);
}

/* For the kernel's look at a futex, which orders nothing else. */
void see_newest(const void *address, size_t size) {
    for (int i = 0; i < recent_count; i++)
        if (overlaps(recent[i], address, size))
            see(recent[i], __ATOMIC_RELAXED);
}
