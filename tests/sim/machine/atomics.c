/* What -fsanitize=thread makes the pool call for each access. An atomic one is a scheduling point.
 *
 * Store buffers are modelled as on x86. A store weaker than seq_cst goes to memory at once, but
 * other threads go on loading the value that it replaced until it is flushed, oldest first. */
#include "parts.h"

#include <string.h>

enum { MAX_BUFFERED = 32 };

typedef struct buffered_store {
    int thread;
    const void *address;
    uint64_t old_value;
    moment old_moment;
} buffered_store;

typedef enum operation { EXCHANGE, ADD, SUB, AND, OR, XOR } operation;

static buffered_store buffered[MAX_BUFFERED];
static int buffered_count;

void reset_stores(void) {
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

void flush_all_stores(void) {
    buffered_count = 0;
}

/* The oldest store to the address that this thread cannot see yet, or -1. */
static int hidden_store(const void *address) {
    for (int i = 0; i < buffered_count; i++)
        if (buffered[i].address == address && buffered[i].thread != sim_self())
            return i;
    return -1;
}

static void flush_stores_to(const void *address) {
    for (int i; (i = hidden_store(address)) >= 0;)
        flush_before(buffered[i].thread, i + 1);
}

static void step(void) {
    sim_step();
    if (buffered_count == MAX_BUFFERED || (buffered_count > 0 && sim_one_in(today.flush_odds)))
        flush_before(buffered[0].thread, 1);
}

static uint64_t peek(const void *address, size_t size) {
    return size == 1 ? *(const uint8_t *)address
        : size == 2  ? *(const uint16_t *)address
        : size == 4  ? *(const uint32_t *)address
                     : *(const uint64_t *)address;
}

static void poke(void *address, size_t size, uint64_t value) {
    if (size == 1)
        *(uint8_t *)address = (uint8_t)value;
    else if (size == 2)
        *(uint16_t *)address = (uint16_t)value;
    else if (size == 4)
        *(uint32_t *)address = (uint32_t)value;
    else
        *(uint64_t *)address = value;
}

static bool acquires(int order) {
    return order != __ATOMIC_RELAXED && order != __ATOMIC_RELEASE;
}

static bool releases(int order) {
    return order >= __ATOMIC_RELEASE;
}

static uint64_t load(const void *address, size_t size, int order, const void *code) {
    if (sim_observing)
        return peek(address, size);
    step();
    int hidden = hidden_store(address);
    if (acquires(order))
        learn(hidden < 0 ? moment_of(address) : &buffered[hidden].old_moment);
    check_access(address, size, ATOMIC | READ, code);
    uint64_t value = hidden < 0 ? peek(address, size) : buffered[hidden].old_value;
    trace(hidden < 0 ? "load" : "stale load", address, value, code);
    return value;
}

static void store(void *address, size_t size, uint64_t value, int order, const void *code) {
    if (!sim_observing) {
        step();
        flush_stores_to(address);
        check_access(address, size, ATOMIC | WRITE, code);
        moment *released = moment_of(address);
        if (order == __ATOMIC_SEQ_CST)
            flush_stores(sim_self());
        else if (today.flush_odds)
            buffered[buffered_count++] =
                (buffered_store){sim_self(), address, peek(address, size), *released};
        *released = (moment){0};
        if (releases(order))
            publish(released);
        trace("store", address, value, code);
    }
    poke(address, size, value);
}

/* A read-modify-write sees the newest value, and empties the thread's buffer. */
static void begin_update(const void *address) {
    if (sim_observing)
        return;
    step();
    flush_stores(sim_self());
    flush_stores_to(address);
}

static void order_update(
    const void *address, size_t size, unsigned kind, int order, const void *code) {
    if (sim_observing)
        return;
    if (acquires(order))
        learn(moment_of(address));
    check_access(address, size, ATOMIC | UPDATE | kind, code);
    if (kind == WRITE && releases(order))
        publish(moment_of(address));
    trace(kind == WRITE ? "update from" : "failed update", address, peek(address, size), code);
}

static uint64_t update(
    void *address, size_t size, operation how, uint64_t operand, int order, const void *code) {
    begin_update(address);
    order_update(address, size, WRITE, order, code);
    uint64_t old = peek(address, size);
    const uint64_t results[] = {[EXCHANGE] = operand,
        [ADD] = old + operand,
        [SUB] = old - operand,
        [AND] = old & operand,
        [OR] = old | operand,
        [XOR] = old ^ operand};
    poke(address, size, results[how]);
    return old;
}

static bool compare_exchange(void *address, size_t size, void *expected, uint64_t desired,
    bool is_weak, int order, int failure_order, const void *code) {
    begin_update(address);
    uint64_t old = peek(address, size);
    bool succeeds = old == peek(expected, size) && !(is_weak && sim_one_in(8));
    order_update(address, size, succeeds ? WRITE : READ, succeeds ? order : failure_order, code);
    poke(succeeds ? address : expected, size, succeeds ? desired : old);
    return succeeds;
}

#define FETCH(bits, name, how)                                                                     \
    uint##bits##_t __tsan_atomic##bits##_##name(void *address, uint##bits##_t value, int order) {  \
        return (uint##bits##_t)update(address, (bits) / 8, how, value, order, CALLER);             \
    }

#define COMPARE_EXCHANGE(bits, name, is_weak)                                                      \
    int __tsan_atomic##bits##_compare_exchange_##name(                                             \
        void *address, void *expected, uint##bits##_t desired, int order, int failure_order) {     \
        return compare_exchange(                                                                   \
            address, (bits) / 8, expected, desired, is_weak, order, failure_order, CALLER);        \
    }

#define ATOMICS(bits)                                                                              \
    uint##bits##_t __tsan_atomic##bits##_load(const void *address, int order) {                    \
        return (uint##bits##_t)load(address, (bits) / 8, order, CALLER);                           \
    }                                                                                              \
    void __tsan_atomic##bits##_store(void *address, uint##bits##_t value, int order) {             \
        store(address, (bits) / 8, value, order, CALLER);                                          \
    }                                                                                              \
    FETCH(bits, exchange, EXCHANGE)                                                                \
    FETCH(bits, fetch_add, ADD)                                                                    \
    FETCH(bits, fetch_sub, SUB)                                                                    \
    FETCH(bits, fetch_and, AND)                                                                    \
    FETCH(bits, fetch_or, OR)                                                                      \
    FETCH(bits, fetch_xor, XOR)                                                                    \
    COMPARE_EXCHANGE(bits, strong, false)                                                          \
    COMPARE_EXCHANGE(bits, weak, true)

ATOMICS(8)
ATOMICS(16)
ATOMICS(32)
ATOMICS(64)

#define PLAIN(size)                                                                                \
    void __tsan_read##size(const void *address) {                                                  \
        check_access(address, size, READ, CALLER);                                                 \
    }                                                                                              \
    void __tsan_write##size(const void *address) {                                                 \
        check_access(address, size, WRITE, CALLER);                                                \
    }

PLAIN(1)
PLAIN(2)
PLAIN(4)
PLAIN(8)
PLAIN(16)

void __tsan_read_range(const void *address, size_t size) {
    check_access(address, size, READ, CALLER);
}

void __tsan_write_range(const void *address, size_t size) {
    check_access(address, size, WRITE, CALLER);
}

/* It restrains only the compiler, which has done its work by now. */
void __tsan_atomic_signal_fence(int order) {
    (void)order;
}

void __tsan_init(void) {
}

void *fake_memset(void *target, int byte, size_t size) {
    check_access(target, size, WRITE, CALLER);
    return memset(target, byte, size);
}

void *fake_memmove(void *target, const void *source, size_t size) {
    check_access(source, size, READ, CALLER);
    check_access(target, size, WRITE, CALLER);
    return memmove(target, source, size);
}

void *fake_memcpy(void *, const void *, size_t) __attribute__((alias("fake_memmove")));
