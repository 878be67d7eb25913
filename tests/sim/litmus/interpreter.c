/* Runs the program in $LITMUS on the machine, with objects of $LITMUS_BYTES bytes. Prints a line
 * for each run: what its instructions returned, in the order of the text, and then x, y and z.
 * cases.lua describes the language. This file is instrumented, as a pool is. */
#include "machine/parts.h"

#include <linux/futex.h>
#include <linux/membarrier.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>

long fake_syscall(long number, ...);

enum { MAX_THREADS = 4, MAX_LENGTH = 8, OBJECTS = 3, NO_RESULT = -1 };

/* clang-format off */
typedef enum verb {
    END, LOAD, STORE, SWAP, ADD, SUB, AND, OR, XOR, NAND, CAS, WEAK_CAS, AWAIT, FENCE,
    PLAIN_READ, PLAIN_WRITE, MEMBARRIER, FUTEX_SLEEP, FUTEX_RING, REST, NOTES, VERBS
} verb;
static const char *const verbs[VERBS] = {
    "", "load", "store", "swap", "add", "sub", "and", "or", "xor", "nand", "cas", "weak_cas",
    "await", "fence", "read", "write", "membarrier", "futex_wait", "futex_wake", "rest", "notes"};
/* clang-format on */
static const char *const orders[] = {
    "relaxed", "consume", "acquire", "release", "acq_rel", "seq_cst"};

typedef struct instruction {
    verb verb;
    int object, values[2], orders[2];
    int result;
} instruction;

static instruction threads[MAX_THREADS][MAX_LENGTH + 1];
static uint64_t objects[OBJECTS];
static int bytes;
/* The machine expects a pool, which has thread-local variables. */
__attribute__((section("sim_locals"), used)) static char no_locals;

static int find(const char *word, const char *const *list, int count) {
    while (--count >= 0 && strcmp(word, list[count]) != 0)
        continue;
    return count;
}

static void parse_instruction(char *text, instruction *parsed) {
    int values = 0;
    int order_count = 0;
    for (char *word; (word = strtok_r(text, " ", &text));) {
        int order = find(word, orders, sizeof orders / sizeof *orders);
        int action = find(word, verbs, VERBS);
        if (action > END)
            parsed->verb = (verb)action;
        else if (order >= 0 && order_count < 2)
            parsed->orders[order_count++] = order;
        else if (*word >= 'x' && *word <= 'z' && !word[1])
            parsed->object = *word - 'x';
        else if (*word >= '0' && *word <= '9' && values < 2)
            parsed->values[values++] = (int)strtol(word, NULL, 10);
        else
            sim_fail("'%s' is out of place", word);
    }
    REQUIRE(parsed->verb != END, "an instruction has no verb");
}

static void parse(void) {
    char *text = getenv("LITMUS");
    const char *size = getenv("LITMUS_BYTES");
    REQUIRE(text && size, "LITMUS or LITMUS_BYTES is not set");
    bytes = (int)strtol(size, NULL, 10);
    int count = 0;
    for (char *thread; (thread = strtok_r(text, "|", &text)); count++) {
        int length = 0;
        for (char *each; (each = strtok_r(thread, ";", &thread)); length++) {
            REQUIRE(count < MAX_THREADS && length < MAX_LENGTH, "the program is too long");
            parse_instruction(each, &threads[count][length]);
        }
    }
}

static int on_machine(const instruction *next) {
    uint64_t *object = &objects[next->object];
    if (next->verb == FENCE)
        __atomic_thread_fence(next->orders[0]);
    else if (next->verb == MEMBARRIER)
        fake_syscall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED);
    else if (next->verb == FUTEX_SLEEP)
        fake_syscall(SYS_futex, object, FUTEX_WAIT_BITSET_PRIVATE, next->values[0], NULL);
    else if (next->verb == FUTEX_RING)
        fake_syscall(SYS_futex, object, FUTEX_WAKE_PRIVATE, MAX_THREADS);
    else if (next->verb == REST)
        sim_block(NULL, sim_now() + 1000000000);
    else
        sim_compare_notes();
    return NO_RESULT;
}

#define EXECUTOR(bits)                                                                             \
    static int execute##bits(const instruction *next) {                                            \
        uint##bits##_t *object = (uint##bits##_t *)&objects[next->object];                         \
        uint##bits##_t value = (uint##bits##_t)next->values[0];                                    \
        uint##bits##_t desired = (uint##bits##_t)next->values[1];                                  \
        int order = next->orders[0];                                                               \
        switch (next->verb) {                                                                      \
        case LOAD:                                                                                 \
            return (uint8_t)__atomic_load_n(object, order);                                        \
        case STORE:                                                                                \
            __atomic_store_n(object, value, order);                                                \
            return NO_RESULT;                                                                      \
        case SWAP:                                                                                 \
            return (uint8_t)__atomic_exchange_n(object, value, order);                             \
        case ADD:                                                                                  \
            return (uint8_t)__atomic_fetch_add(object, value, order);                              \
        case SUB:                                                                                  \
            return (uint8_t)__atomic_fetch_sub(object, value, order);                              \
        case AND:                                                                                  \
            return (uint8_t)__atomic_fetch_and(object, value, order);                              \
        case OR:                                                                                   \
            return (uint8_t)__atomic_fetch_or(object, value, order);                               \
        case XOR:                                                                                  \
            return (uint8_t)__atomic_fetch_xor(object, value, order);                              \
        case NAND:                                                                                 \
            return (uint8_t)__atomic_fetch_nand(object, value, order);                             \
        case CAS:                                                                                  \
            __atomic_compare_exchange_n(object, &value, desired, false, order, next->orders[1]);   \
            return (uint8_t)value;                                                                 \
        case WEAK_CAS:                                                                             \
            return __atomic_compare_exchange_n(                                                    \
                object, &value, desired, true, order, next->orders[1]);                            \
        case AWAIT:                                                                                \
            while (__atomic_load_n(object, order) != value)                                        \
                continue;                                                                          \
            return NO_RESULT;                                                                      \
        case PLAIN_READ:                                                                           \
            return (uint8_t)*object;                                                               \
        case PLAIN_WRITE:                                                                          \
            *object = value;                                                                       \
            return NO_RESULT;                                                                      \
        default:                                                                                   \
            return on_machine(next);                                                               \
        }                                                                                          \
    }

EXECUTOR(8)
EXECUTOR(16)
EXECUTOR(32)
EXECUTOR(64)

static void *interpret(void *program) {
    static int (*const executors[])(const instruction *) = {
        [1] = execute8, [2] = execute16, [4] = execute32, [8] = execute64};
    for (instruction *next = program; next->verb != END; next++)
        next->result = executors[bytes](next);
    return NULL;
}

static void print_outcome(void) {
    for (int i = 0; i < MAX_THREADS; i++)
        for (const instruction *each = threads[i]; each->verb != END; each++)
            if (each->result != NO_RESULT)
                printf("%d ", each->result);
    printf("/ %d %d %d\n", (uint8_t)objects[0], (uint8_t)objects[1], (uint8_t)objects[2]);
}

void program_main(void) {
    if (!bytes)
        parse();
    today.has_membarrier = true;
    today.wakes_spuriously = false;
    today.jump_odds = 0;
    memset(objects, 0, sizeof objects);
    int count = 0;
    for (; count < MAX_THREADS && threads[count][0].verb != END; count++)
        sim_spawn(interpret, threads[count]);
    while (count > 0)
        sim_join(count--);
    print_outcome();
}

void program_at_rest(int64_t until) {
    (void)until;
}

const char *program_name(void) {
    return "litmus";
}
