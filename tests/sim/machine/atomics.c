/* What -fsanitize=thread makes the pool call for each access. An atomic one is a scheduling point.
 * The version that it acts on is the newest, or one that buffers.c or histories.c chooses. */
#include "parts.h"

#include <string.h>

enum { EARLY_STORE_ODDS = 2, SPURIOUS_FAILURE_ODDS = 8 };

typedef enum operation { EXCHANGE, ADD, SUB, AND, OR, XOR, NAND } operation;

/* For each thread: what its next acquire fence will learn, and what its last release fence knew. */
static struct { moment loaded, released; } fences[SIM_MAX_THREADS];

/* What membarrier does: a seq_cst fence on every thread, wherever it has got to. */
void flush_all_stores(void) {
    empty_buffers();
    forget_histories();
}

void reset_stores(void) {
    flush_all_stores();
    memset(fences, 0, sizeof fences);
}

static void step(void) {
    sim_step();
    age_buffers();
    age_histories();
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

static uint64_t value_of(const atomic_access *at, const version *past) {
    return past ? past->value : peek(at->address, at->size);
}

static moment *release_of(const atomic_access *at, version *past) {
    return past ? &past->released : moment_of(at->address);
}

/* The second half of any access that reads. */
static void finish_read(const atomic_access *at, version *past) {
    if (acquires(at->order))
        learn(release_of(at, past));
    else
        merge(&fences[sim_self()].loaded, release_of(at, past));
    record_load(at, past);
}

static void remember(const atomic_access *at, version *past, bool is_update) {
    bool is_buffered = today.flush_odds && !is_update && at->order != __ATOMIC_SEQ_CST;
    if (!(today.fresh_odds || is_buffered) || is_thread_local(at->address))
        return;
    version replaced = {value_of(at, past), *release_of(at, past)};
    if (is_buffered)
        buffer_store(at->address, &replaced);
    else
        record_store(at, past, &replaced, is_update);
}

/* Only a read-modify-write continues a release sequence. */
static void finish_write(const atomic_access *at, version *past, uint64_t value, bool is_update) {
    remember(at, past, is_update);
    moment *released = release_of(at, past);
    if (!is_update)
        *released = (moment){0};
    if (releases(at->order))
        publish(released);
    else
        merge(released, &fences[sim_self()].released);
    if (past)
        past->value = value & (UINT64_MAX >> (64 - 8 * at->size));
    else
        poke(at->address, at->size, value);
}

/* A write that follows an old version is overwritten at once, by a store that ran before it. */
static version *choose_version_to_replace(const atomic_access *at) {
    version *past = choose_version(at);
    return past && may_replace(past) && sim_one_in(EARLY_STORE_ODDS) ? past : NULL;
}

static uint64_t load(const atomic_access *at) {
    if (sim_observing)
        return value_of(at, NULL);
    step();
    version *past = today.flush_odds ? version_behind_buffers(at->address) : choose_version(at);
    finish_read(at, past);
    check_access(at->address, at->size, ATOMIC | READ, at->code);
    trace(past ? "stale load" : "load", at->address, value_of(at, past), at->code);
    return value_of(at, past);
}

static void store(const atomic_access *at, uint64_t value) {
    if (sim_observing) {
        poke(at->address, at->size, value);
        return;
    }
    step();
    flush_stores_to(at->address);
    if (at->order == __ATOMIC_SEQ_CST)
        flush_stores(sim_self());
    version *past = choose_version_to_replace(at);
    check_access(at->address, at->size, ATOMIC | WRITE, at->code);
    trace(past ? "overwritten store" : "store", at->address, value, at->code);
    finish_write(at, past, value, false);
}

/* With store buffers, a read-modify-write sees the newest value, and empties the thread's own. */
static void begin_update(const atomic_access *at) {
    if (sim_observing)
        return;
    step();
    flush_stores(sim_self());
    flush_stores_to(at->address);
}

static void finish_update(const atomic_access *at, version *past, uint64_t value) {
    if (sim_observing) {
        poke(at->address, at->size, value);
        return;
    }
    finish_read(at, past);
    check_access(at->address, at->size, ATOMIC | UPDATE | WRITE, at->code);
    trace(past ? "overwritten update from" : "update from", at->address, value_of(at, past),
        at->code);
    finish_write(at, past, value, true);
}

static void fail_update(const atomic_access *at, version *past) {
    if (sim_observing)
        return;
    finish_read(at, past);
    check_access(at->address, at->size, ATOMIC | UPDATE | READ, at->code);
    trace(
        past ? "stale failed update" : "failed update", at->address, value_of(at, past), at->code);
}

static uint64_t update(const atomic_access *at, operation how, uint64_t operand) {
    begin_update(at);
    version *past = sim_observing ? NULL : choose_version_to_replace(at);
    uint64_t old = value_of(at, past);
    const uint64_t results[] = {[EXCHANGE] = operand,
        [ADD] = old + operand,
        [SUB] = old - operand,
        [AND] = old & operand,
        [OR] = old | operand,
        [XOR] = old ^ operand,
        [NAND] = ~(old & operand)};
    finish_update(at, past, results[how]);
    return old;
}

/* One that fails is only a load, so what it reads may be stale. */
static bool compare_exchange(
    const atomic_access *at, void *expected, uint64_t desired, bool is_weak, int failure_order) {
    begin_update(at);
    atomic_access failure = *at;
    failure.order = failure_order;
    uint64_t wanted = peek(expected, at->size);
    version *past =
        sim_observing ? NULL : choose_version(failure_order == __ATOMIC_SEQ_CST ? &failure : at);
    if (value_of(at, past) == wanted && !may_replace(past))
        past = NULL;
    uint64_t old = value_of(at, past);
    if (old == wanted && !(is_weak && sim_one_in(SPURIOUS_FAILURE_ODDS))) {
        finish_update(at, past, desired);
        return true;
    }
    fail_update(&failure, past);
    poke(expected, at->size, old);
    return false;
}

void __tsan_atomic_thread_fence(int order) {
    if (sim_observing)
        return;
    step();
    if (acquires(order))
        learn(&fences[sim_self()].loaded);
    if (order == __ATOMIC_SEQ_CST) {
        flush_stores(sim_self());
        record_total_fence();
    }
    if (releases(order))
        publish(&fences[sim_self()].released);
    trace("fence of order", NULL, (uint64_t)order, CALLER);
}

#define AT(bits) (&(atomic_access){address, (bits) / 8, order, CALLER})

#define FETCH(bits, name, how)                                                                     \
    uint##bits##_t __tsan_atomic##bits##_##name(void *address, uint##bits##_t value, int order) {  \
        return (uint##bits##_t)update(AT(bits), how, value);                                       \
    }

#define COMPARE_EXCHANGE(bits, name, is_weak)                                                      \
    int __tsan_atomic##bits##_compare_exchange_##name(                                             \
        void *address, void *expected, uint##bits##_t desired, int order, int failure_order) {     \
        return compare_exchange(AT(bits), expected, desired, is_weak, failure_order);              \
    }

#define ATOMICS(bits)                                                                              \
    uint##bits##_t __tsan_atomic##bits##_load(void *address, int order) {                          \
        return (uint##bits##_t)load(AT(bits));                                                     \
    }                                                                                              \
    void __tsan_atomic##bits##_store(void *address, uint##bits##_t value, int order) {             \
        store(AT(bits), value);                                                                    \
    }                                                                                              \
    FETCH(bits, exchange, EXCHANGE)                                                                \
    FETCH(bits, fetch_add, ADD)                                                                    \
    FETCH(bits, fetch_sub, SUB)                                                                    \
    FETCH(bits, fetch_and, AND)                                                                    \
    FETCH(bits, fetch_or, OR)                                                                      \
    FETCH(bits, fetch_xor, XOR)                                                                    \
    FETCH(bits, fetch_nand, NAND)                                                                  \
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
