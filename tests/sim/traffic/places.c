/* Which cache lines change hands, and which places in the pool's source take them. */
#include "traffic.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TABLE_SIZE = 1 << 18, DEPTH = 4, HOTTEST_LINES = 8, PLACES_PER_LINE = 4 };
enum { RAREST_SHOWN = 50 /* once in so many tasks */ };

/* What is 0 in a key is summed over. */
typedef struct key {
    uintptr_t line, writes;
    const void *calls[DEPTH]; /* the access, then its callers */
} key;

typedef struct tally {
    key of;
    uint64_t count;
    int64_t wait;
    const void *usual_writer; /* of the line before it, by Boyer and Moore's majority vote */
    uint64_t votes;
} tally;

bool is_blaming;

static tally *table[TABLE_SIZE];
static tally tallies[TABLE_SIZE / 2];
static unsigned tallies_used;

static tally *tally_of(const key *wanted) {
    uintptr_t slot = wanted->line;
    for (unsigned level = 0; level < DEPTH; level++)
        slot = slot * 31 + (uintptr_t)wanted->calls[level];
    for (slot %= TABLE_SIZE - 1; table[slot]; slot = (slot + 1) % TABLE_SIZE)
        if (memcmp(&table[slot]->of, wanted, sizeof *wanted) == 0)
            return table[slot];
    REQUIRE(tallies_used < TABLE_SIZE / 2, "too many lines and places");
    tallies[tallies_used].of = *wanted;
    return table[slot] = &tallies[tallies_used++];
}

static void add(const key *under, const taking *event) {
    tally *sum = tally_of(under);
    sum->count++;
    sum->wait += event->wait;
    if (sum->votes == 0)
        sum->usual_writer = event->last_writer;
    sum->votes = sum->usual_writer == event->last_writer ? sum->votes + 1 : sum->votes - 1;
}

void blame(const taking *event) {
    if (!is_blaming)
        return;
    key place = {.writes = event->writes, .calls = {event->code}};
    for (unsigned level = 1; level < DEPTH; level++)
        place.calls[level] = caller_at(level);
    add(&place, event);
    place.line = event->line;
    add(&place, event);
    add(&(key){.line = event->line}, event);
}

static int longest_wait_first(const void *one, const void *other) {
    int64_t left = ((const tally *)one)->wait;
    int64_t right = ((const tally *)other)->wait;
    return (left < right) - (left > right);
}

static void print_tally(const tally *sum, unsigned tasks) {
    printf("%6.2f %8.0f  ", (double)sum->count / tasks, (double)sum->wait / tasks);
    if (!sum->of.calls[0]) {
        printf("the line at %#" PRIxPTR "\n", sum->of.line);
        return;
    }
    printf("%s%s %s", sum->of.line ? "    " : "", sum->of.writes ? "write" : "read ",
        place_of(sum->of.calls[0]));
    for (unsigned level = 1; level < DEPTH && sum->of.calls[level]; level++)
        printf(" < %s", place_of(sum->of.calls[level]));
    putchar('\n');
}

static void print_line(const tally *whole, unsigned tasks) {
    print_tally(whole, tasks);
    unsigned shown = 0;
    for (const tally *each = tallies; each < tallies + tallies_used; each++)
        if (each->of.line == whole->of.line && each != whole && shown++ < PLACES_PER_LINE)
            print_tally(each, tasks);
}

void print_places(unsigned tasks) {
    qsort(tallies, tallies_used, sizeof *tallies, longest_wait_first);
    puts(" taken  ns lost  per task, by cache line");
    unsigned shown = 0;
    for (const tally *each = tallies; each < tallies + tallies_used; each++)
        if (!each->of.calls[0] && shown++ < HOTTEST_LINES)
            print_line(each, tasks);
    puts(" taken  ns lost  per task, by place");
    for (const tally *each = tallies; each < tallies + tallies_used; each++) {
        if (each->of.line || each->count * RAREST_SHOWN < tasks)
            continue;
        print_tally(each, tasks);
        printf("%23safter %s\n", "", each->usual_writer ? place_of(each->usual_writer) : "reads");
    }
}
