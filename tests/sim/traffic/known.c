/* Holds the model to programs whose traffic can be worked out by hand. */
#include "traffic.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { THREADS = 7, ROUNDS = 100, WORK = 10000, ALL = THREADS * ROUNDS };

typedef struct example {
    const char *name;
    size_t stride; /* between the bytes of two threads */
    enum { READS = 1, WRITES = 2, FAILS_TO_SWAP = 4 } steps; /* of a round, in this order */
    int64_t work; /* before each round */
    uint64_t transfers;
    int64_t shortest, longest;
    enum { PLAIN, HARSH } model;
} example;

#define ALONE ((int64_t)ROUNDS * (WORK + ACCESS_COST))
#define TRANSFERS(count) ((int64_t)(count)*TRANSFER_COST)
#define UPDATES ((int64_t)ROUNDS * UPDATE_COST)
#define LAST_READ (TRANSFER_COST + (int64_t)(THREADS - 2) * READER_GAP)

static const example examples[] = {
    {"writes to lines of their own", 64, WRITES, WORK, 0, ALONE, ALONE, PLAIN},
    {"reads of one line", 0, READS, WORK, THREADS - 1, ALONE + TRANSFER_COST, ALONE + TRANSFER_COST,
        PLAIN},
    {"writes to neighbouring bytes", 1, WRITES, WORK, ALL - 1, ALONE + TRANSFERS(ROUNDS - 1),
        ALONE + TRANSFERS(ROUNDS + THREADS), PLAIN},
    {"writes to one byte, without a pause", 0, WRITES, 0, ALL - 1, TRANSFERS(ALL - 3),
        TRANSFERS(ALL), PLAIN},
    {"increments of one byte", 0, READS | WRITES, 0, (uint64_t)2 * (ALL - 1),
        TRANSFERS(2 * (ALL - 2)), TRANSFERS(2 * ALL) + ALL, PLAIN},
    {"failed swaps of one byte", 0, FAILS_TO_SWAP, WORK, THREADS - 1, ALONE + TRANSFER_COST,
        ALONE + TRANSFER_COST, PLAIN},
    {"harsh: failed swaps of one byte", 0, FAILS_TO_SWAP, WORK, ALL - 1,
        ALONE + UPDATES + TRANSFERS(ROUNDS), ALONE + UPDATES + TRANSFERS(ROUNDS + THREADS), HARSH},
    {"harsh: failed swaps on lines of their own", 64, FAILS_TO_SWAP, WORK, 0,
        ALONE + UPDATES + TRANSFER_COST, ALONE + UPDATES + TRANSFER_COST, HARSH},
    {"harsh: reads of one line", 0, READS, WORK, THREADS - 1, ALONE + LAST_READ, ALONE + LAST_READ,
        HARSH},
};
enum { EXAMPLES = sizeof examples / sizeof *examples };

static _Alignas(64) char memory[EXAMPLES][THREADS * 64];
/* The machine expects a pool, which has thread-local variables. */
__attribute__((section("sim_locals"), used)) static char no_locals;

static const example *current = examples;
static int64_t end;

const char *program_name(void) {
    return current->name;
}

static void *repeat(void *byte) {
    for (int round = 0; round < ROUNDS; round++) {
        spend(current->work);
        catch_up();
        if (current->steps & READS)
            check_access(byte, 1, ATOMIC | READ, CALLER);
        if (current->steps & WRITES)
            check_access(byte, 1, ATOMIC | WRITE, CALLER);
        if (current->steps & FAILS_TO_SWAP)
            check_access(byte, 1, ATOMIC | UPDATE | READ, CALLER);
    }
    catch_up();
    end = own_time();
    return NULL;
}

void program_main(void) {
    is_counting = true;
    for (size_t i = 0; i < EXAMPLES; i++) {
        current = &examples[i];
        is_harsh = current->model == HARSH;
        transfers = 0;
        int64_t start = sim_now();
        int threads[THREADS];
        for (size_t each = 0; each < THREADS; each++)
            threads[each] = sim_spawn(repeat, &memory[i][each * current->stride]);
        for (size_t each = 0; each < THREADS; each++)
            sim_join(threads[each]);
        REQUIRE(transfers == current->transfers, "%" PRIu64 " transfers", transfers);
        REQUIRE(end - start >= current->shortest && end - start <= current->longest,
            "it takes %" PRId64 " ns", end - start);
    }
}

int main(int argc, char **argv) {
    (void)argc;
    run_in_parallel(argv[0]);
    printf("traffic: the model gets %d known programs right\n", EXAMPLES);
    return EXIT_SUCCESS;
}
