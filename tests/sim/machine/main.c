/* Runs the program once for each of a range of seeds, or traces one. */
#include "parts.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WATCHDOG_SECONDS = 120, RUNS_PER_WATCH = 256, BAD_USAGE = 2 };

static void run(const char *program, uint64_t seed) {
    begin_report(program, seed);
    reset_chance(seed);
    reset_races();
    reset_stores();
    reset_heap();
    reset_system();
    run_threads();
    check_heap_is_empty();
    check_all_is_closed();
}

static bool parse(const char *text, uint64_t *number) {
    char *end = NULL;
    *number = strtoull(text, &end, 10);
    return *text >= '0' && *text <= '9' && *end == '\0';
}

int main(int argc, char **argv) {
    uint64_t first = 0;
    uint64_t count = 1;
    is_tracing = argc == 3 && strcmp(argv[1], "--trace") == 0;
    if (argc != 3 ||
        !(is_tracing ? parse(argv[2], &first) : parse(argv[1], &first) && parse(argv[2], &count))) {
        fprintf(stderr, "usage: %s FIRST_SEED COUNT | --trace SEED\n", argv[0]);
        return BAD_USAGE;
    }
    report_crashes();
    for (uint64_t i = 0; i < count; i++) {
        if (i % RUNS_PER_WATCH == 0)
            alarm(WATCHDOG_SECONDS);
        run(argv[0], first + i);
    }
    printf("%" PRIu64 " schedules passed, from seed %" PRIu64 "\n", count, first);
    return EXIT_SUCCESS;
}
