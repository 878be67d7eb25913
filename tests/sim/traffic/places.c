/* Which places in the pool's source take lines from other threads. */
#include "traffic.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TABLE_SIZE = 1 << 13, DEPTH = 4, RAREST_SHOWN = 50 /* once in so many tasks */ };

typedef struct place {
    const void *calls[DEPTH]; /* the access, then its callers */
    bool writes;
    uint64_t count;
    const void *usual_writer; /* of the line before it, by Boyer and Moore's majority vote */
    uint64_t votes;
} place;

static place table[TABLE_SIZE];
static unsigned places_used;

static place *place_at(const void *code, bool writes) {
    place key = {.calls = {code}, .writes = writes};
    uintptr_t slot = (uintptr_t)code;
    for (unsigned level = 1; level < DEPTH; level++) {
        key.calls[level] = caller_at(level);
        slot = slot * 31 + (uintptr_t)key.calls[level];
    }
    for (slot %= TABLE_SIZE; table[slot].count > 0; slot = (slot + 1) % TABLE_SIZE)
        if (table[slot].writes == writes && !memcmp(table[slot].calls, key.calls, sizeof key.calls))
            return &table[slot];
    REQUIRE(++places_used < TABLE_SIZE, "too many places");
    table[slot] = key;
    return &table[slot];
}

void blame(const void *code, bool writes, const void *last_writer) {
    place *taker = place_at(code, writes);
    taker->count++;
    if (taker->votes == 0)
        taker->usual_writer = last_writer;
    taker->votes = taker->usual_writer == last_writer ? taker->votes + 1 : taker->votes - 1;
}

static int most_first(const void *one, const void *other) {
    uint64_t left = ((const place *)one)->count;
    uint64_t right = ((const place *)other)->count;
    return (left < right) - (left > right);
}

void print_places(unsigned tasks) {
    qsort(table, TABLE_SIZE, sizeof *table, most_first);
    for (const place *each = table; each->count * RAREST_SHOWN >= tasks; each++) {
        printf("%6.2f %s %s", (double)each->count / tasks, each->writes ? "write" : "read ",
            place_of(each->calls[0]));
        for (unsigned level = 1; level < DEPTH && each->calls[level]; level++)
            printf(" < %s", place_of(each->calls[level]));
        printf("\n%13safter %s\n", "", each->usual_writer ? place_of(each->usual_writer) : "reads");
    }
}
