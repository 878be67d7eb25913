// poolgen's side of `make bench-extra`: variations on the main workloads.
#include "fifo.h"
#include "indirect.h"
#include "wide.h"

#include <sched.h>

#include "adapter.hpp"
using namespace bench;

DEFINE_POOL(fifo);
DEFINE_POOL(indirect);
DEFINE_POOL(wide);

static indirect_task add_through_pointer(uint64_t arg) {
    return indirect_task_call_back(add, arg);
}

static double batches(uint64_t n) {
    constexpr size_t BATCH = 256;
    fifo_pool pool;
    fifo_task tasks[BATCH];
    Checksum sum(n);
    int64_t start = now();
    for (uint64_t next = 1; next <= n;) {
        size_t count = 0;
        while (count < BATCH && next <= n)
            tasks[count++] = fifo_task_tiny(next++);
        size_t accepted = 0;
        check(fifo_execute_all(pool.handle, tasks, count, &accepted) == 0, "execute_all");
    }
    sum.wait();
    return ns_each(start, n);
}

// The submitter's time alone, in bursts that the queue holds without new memory.
template <size_t Batch> static double hand_in(uint64_t n) {
    constexpr size_t BURST = 4'096;
    fifo_pool pool;
    std::vector<fifo_task> tasks(BURST);
    Checksum sum(n);
    int64_t spent = 0;
    for (uint64_t next = 1; next <= n;) {
        size_t count = 0;
        while (count < BURST && next <= n)
            tasks[count++] = fifo_task_tiny(next++);
        int64_t start = now();
        for (size_t i = 0; i < count; i += Batch) {
            size_t some = std::min(Batch, count - i);
            int error = Batch == 1 ? fifo_execute(pool.handle, tasks[i])
                                   : fifo_execute_all(pool.handle, &tasks[i], some, nullptr);
            check(error == 0, "execute");
        }
        spent += now() - start;
        check(fifo_await_idle(pool.handle, FIFO_FOREVER) == 0, "await_idle");
    }
    sum.check_now();
    return double(spent) / double(n);
}

static double futures(uint64_t n) {
    fifo_pool pool;
    std::vector<fifo_future> all(n);
    Checksum sum(n);
    int64_t start = now();
    for (uint64_t i = 0; i < n; i++)
        check(fifo_submit(pool.handle, &all[i], fifo_task_tiny(i + 1)) == 0, "submit");
    for (fifo_future &future : all)
        check(fifo_get(&future, FIFO_FOREVER) == 0, "get");
    sum.wait();
    return ns_each(start, n);
}

// With no pool, and with both calls kept: the compiler would otherwise unroll most of them away.
[[gnu::noinline]] static uint64_t plain_fib(int n) {
    if (n < 2)
        return uint64_t(n);
    uint64_t smaller = plain_fib(n - 2);
    uint64_t larger = plain_fib(n - 1);
    asm volatile("" : "+r"(larger));
    return smaller + larger;
}

// From submit to start, with one task every Gap nanoseconds.
template <int64_t Gap, void WaitUntil(int64_t)> static double latency(wide_pool &pool, uint64_t n) {
    Checksum sum(n);
    due.resize(n);
    delays.resize(n);
    int64_t start = now();
    for (uint64_t i = 1; i <= n; i++) {
        WaitUntil(start + int64_t(i) * Gap);
        due[i - 1] = now();
        pool.execute(wide_task_timed(i));
    }
    sum.wait();
    return median_delay();
}

static double slow_latency(uint64_t n) {
    wide_pool pool(WORKERS);
    return latency<MILLISECOND, sleep_until>(pool, n);
}

static double fast_latency(uint64_t n) {
    wide_pool pool(WORKERS);
    return latency<1'000, spin_until>(pool, n);
}

static void run_on(const cpu_set_t &cpus) {
    check(sched_setaffinity(0, sizeof cpus, &cpus) == 0, "sched_setaffinity");
}

// The producer has a CPU to itself, so the kernel cannot queue a woken worker behind it.
static double fast_latency_apart(uint64_t n) {
    cpu_set_t all, own, others;
    check(sched_getaffinity(0, sizeof all, &all) == 0, "sched_getaffinity");
    CPU_ZERO(&own);
    CPU_SET(size_t(sched_getcpu()), &own);
    CPU_XOR(&others, &all, &own);
    run_on(CPU_COUNT(&others) > 0 ? others : all);
    wide_pool pool(WORKERS);
    run_on(own);
    double figure = latency<1'000, spin_until>(pool, n);
    run_on(all);
    return figure;
}

int main(int argc, char **argv) {
    using Fifo = Pool<fifo_pool, fifo_task_tiny>;
    using Wide = Pool<wide_pool, wide_task_tiny>;
    return run(argc, argv,
        {
            {"pointer", spawn<Pool<indirect_pool, add_through_pointer>>},
            {"batches", batches},
            {"hand-in", hand_in<1>},
            {"hand-in-batches", hand_in<256>},
            {"futures", futures},
            {"fib", [](uint64_t n) { return time_fib(n, plain_fib); }},
            {"grain", grain<Pool<wide_pool, wide_task_churning>>},
            {"workers2", spawn<Wide, 2>},
            {"workers8", spawn<Wide, 8>},
            {"workers32", spawn<Wide, 32>},
            {"workers128", spawn<Wide, 128>},
            {"producers8", spawn_from<Fifo, 8>},
            {"producers32", spawn_from<Fifo, 32>},
            {"producers128", spawn_from<Fifo, 128>},
            {"latency-low", slow_latency, 200},
            {"latency-high", fast_latency, 100'000},
            {"latency-apart", fast_latency_apart, 100'000},
        });
}
