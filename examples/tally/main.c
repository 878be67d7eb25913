/* A user of libtally: counts a file's bytes and lines, and holds the library to a budget of memory.
 */
#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tally.h"

static void *allocate(void *context, size_t size, size_t alignment) {
    atomic_llong *budget = context;
    (void)alignment; /* never more than malloc's */
    void *memory = NULL;
    if (atomic_fetch_sub(budget, (long long)size) >= (long long)size)
        memory = malloc(size);
    if (!memory)
        *budget += (long long)size;
    return memory;
}

static void deallocate(void *context, void *memory, size_t size) {
    atomic_llong *budget = context;
    free(memory);
    *budget += (long long)size;
}

static int count(FILE *file, const struct tally_settings *settings) {
    struct tally *tally;
    int error = tally_open(&tally, settings);
    if (error)
        return error;
    static char piece[65536];
    while (!error && !feof(file)) {
        size_t size = fread(piece, 1, sizeof piece, file);
        error = ferror(file) ? errno : tally_add(tally, piece, size);
    }
    uint64_t counts[256];
    tally_close(tally, counts);
    unsigned long long bytes = 0;
    for (int byte = 0; byte < 256; byte++)
        bytes += counts[byte];
    if (!error)
        printf("%llu lines, %llu bytes\n", (unsigned long long)counts['\n'], bytes);
    return error;
}

static _Noreturn void usage(void) {
    fputs("usage: tally FILE [THREADS QUEUE-SIZE BUDGET-IN-KIB]\n", stderr);
    exit(2);
}

static unsigned number(const char *text) {
    char *rest;
    long long value = strtoll(text, &rest, 10);
    if (*rest || value < 0 || value > INT32_MAX)
        usage();
    return (unsigned)value;
}

int main(int argc, char **argv) {
    if (argc != 2 && argc != 5)
        usage();
    const long long whole_budget = 1024LL * (argc == 5 ? number(argv[4]) : INT32_MAX);
    atomic_llong budget = whole_budget;
    struct tally_settings settings = {.threads = argc == 5 ? number(argv[2]) : 0,
        .queue_size = argc == 5 ? number(argv[3]) : 0,
        .allocate = allocate,
        .deallocate = deallocate,
        .context = &budget};

    FILE *file = fopen(argv[1], "rb");
    int error = file ? count(file, &settings) : errno;
    if (file)
        fclose(file);
    if (error)
        fprintf(stderr, "tally: %s: %s\n", argv[1], strerror(error));
    printf("%lld bytes were not given back\n", whole_budget - budget);
    return error ? EXIT_FAILURE : EXIT_SUCCESS;
}
