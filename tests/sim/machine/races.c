/* Finds accesses that the C11 memory orders leave unordered, and those to memory that is gone. */
#include "parts.h"

#include <string.h>

enum {
    WORD = 8,
    TABLE_SIZE = 1 << 15,
    MAX_WORDS = TABLE_SIZE / 2,
    MAX_OBJECTS = 2048,
    REMEMBERED = 6, /* accesses for each word; forgetting one can only hide a race */
    LONGEST_RANGE = 256, /* of a longer access, only so many bytes are checked */
    ACCESS_LIMIT = 5000000
};

typedef struct access {
    const void *code;
    uint32_t time;
    uint8_t thread, bytes, kind;
} access;

typedef struct word {
    uintptr_t address;
    unsigned slot, count;
    moment *released[WORD]; /* for an atomic object that starts at that byte */
    access accesses[REMEMBERED];
} word;

static word *table[TABLE_SIZE];
static word words[MAX_WORDS];
static moment objects[MAX_OBJECTS];
static unsigned words_used, objects_used, accesses;
static moment knowledge[SIM_MAX_THREADS];

void reset_races(void) {
    while (words_used > 0)
        table[words[--words_used].slot] = NULL;
    objects_used = accesses = 0;
    knowledge[0] = (moment){0};
}

static word *word_at(uintptr_t address) {
    unsigned slot = (unsigned)((address * UINT64_C(0x9E3779B97F4A7C15)) >> 40) % TABLE_SIZE;
    for (; table[slot]; slot = (slot + 1) % TABLE_SIZE)
        if (table[slot]->address == address)
            return table[slot];
    REQUIRE(words_used < MAX_WORDS, "the run touches too much memory");
    word *fresh = table[slot] = &words[words_used++];
    memset(fresh, 0, offsetof(word, accesses));
    fresh->address = address;
    fresh->slot = slot;
    return fresh;
}

moment *moment_of(const void *object) {
    uintptr_t byte = (uintptr_t)object % WORD;
    moment **released = &word_at((uintptr_t)object - byte)->released[byte];
    if (!*released) {
        REQUIRE(objects_used < MAX_OBJECTS, "the run has too many atomic objects");
        *released = memset(&objects[objects_used++], 0, sizeof(moment));
    }
    return *released;
}

void merge(moment *into, const moment *from) {
    for (int i = 0, count = thread_count(); i < count; i++)
        into->of[i] = into->of[i] > from->of[i] ? into->of[i] : from->of[i];
}

const moment *own_knowledge(void) {
    return &knowledge[sim_self()];
}

void learn(const moment *known) {
    merge(&knowledge[sim_self()], known);
}

void publish(moment *known) {
    int self = sim_self();
    merge(known, &knowledge[self]);
    knowledge[self].of[self]++;
}

void learn_from(int thread) {
    learn(&knowledge[thread]);
    knowledge[thread].of[thread]++;
}

void begin_history(int thread) {
    knowledge[thread] = (moment){0};
    publish(&knowledge[thread]);
    knowledge[thread].of[thread] = 1;
}

void sim_release(const void *object) {
    flush_stores(sim_self());
    publish(moment_of(object));
}

void sim_acquire(const void *object) {
    learn(moment_of(object));
}

static bool has_happened(const access *earlier) {
    return earlier->time <= knowledge[sim_self()].of[earlier->thread];
}

static void check_against(const access *earlier, const access *later) {
    static const char *const names[] = {"read", "write", "atomic read", "atomic write"};
    bool conflicts = (earlier->bytes & later->bytes) && ((earlier->kind | later->kind) & WRITE) &&
        !(earlier->kind & later->kind & ATOMIC);
    REQUIRE(!conflicts || has_happened(earlier), "data race: %s in %s, after thread %d's %s in %s",
        names[later->kind], place_of(later->code), earlier->thread, names[earlier->kind],
        place_of(earlier->code));
}

/* Whether whatever races with the earlier access also races with the later. */
static bool supersedes(const access *later, const access *earlier) {
    return !(earlier->bytes & ~later->bytes) && has_happened(earlier) &&
        (later->kind == earlier->kind || later->kind == WRITE);
}

static bool repeats(const access *later, const access *earlier) {
    return later->time == earlier->time && later->thread == earlier->thread &&
        later->bytes == earlier->bytes && later->kind == earlier->kind;
}

static void record(word *target, const access *latest) {
    if (target->count > 0 && repeats(latest, &target->accesses[target->count - 1]))
        return;
    unsigned kept = 0;
    for (unsigned i = 0; i < target->count; i++) {
        check_against(&target->accesses[i], latest);
        if (!supersedes(latest, &target->accesses[i]))
            target->accesses[kept++] = target->accesses[i];
    }
    target->accesses[kept < REMEMBERED ? kept++ : accesses % REMEMBERED] = *latest;
    target->count = kept;
}

static access access_now(unsigned kind, const void *code) {
    int self = sim_self();
    return (access){code, knowledge[self].of[self], (uint8_t)self, UINT8_MAX, (uint8_t)kind};
}

void check_access(const void *address, size_t size, unsigned kind, const void *code) {
    if (sim_observing || size == 0 || is_thread_local(address))
        return;
    REQUIRE(++accesses < ACCESS_LIMIT, "endless loop in %s", place_of(code));
    REQUIRE(!is_freed(address), "freed memory is touched in %s", place_of(code));
    REQUIRE(!is_dead_stack(address), "a dead stack frame is touched in %s", place_of(code));
    access latest = access_now(kind & (ATOMIC | WRITE), code);
    uintptr_t start = (uintptr_t)address;
    uintptr_t end = start + (size < LONGEST_RANGE ? size : LONGEST_RANGE);
    for (uintptr_t base = start - start % WORD; base < end; base += WORD) {
        unsigned from = base < start ? (unsigned)(start - base) : 0;
        unsigned to = end - base < WORD ? (unsigned)(end - base) : WORD;
        latest.bytes = (uint8_t)((1U << to) - (1U << from));
        record(word_at(base), &latest);
    }
}

/* To free a block is to write all of it. */
void check_release_of(const void *block, size_t size, const void *code) {
    access latest = access_now(WRITE, code);
    for (word *each = words; each < words + words_used; each++)
        if (each->address - (uintptr_t)block < size)
            record(each, &latest);
}

void sim_read(const void *address, size_t size) {
    check_access(address, size, READ, CALLER);
}

void sim_write(const void *address, size_t size) {
    check_access(address, size, WRITE, CALLER);
}
