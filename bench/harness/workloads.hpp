// The workloads with few threads that poolgen and its C++ peers share; bench/README.md defines
// them.
//
// A Pool is made from a number of workers. It has `void submit(uint64_t)`, which hands in the task
// named above each workload (`add` if none is), or `uint64_t call(uint64_t)` for roundtrip.
#pragma once

#include <cmath>
#include <fstream>
#include <thread>

#include "measure.hpp"
#include "tasks.hpp"

namespace bench {

constexpr unsigned WORKERS = 2;

template <class Pool> double submit_all(Pool &pool, uint64_t n) {
    Checksum sum(n);
    int64_t start = now();
    for (uint64_t i = 1; i <= n; i++)
        pool.submit(i);
    sum.wait();
    return ns_each(start, n);
}

template <class Pool, unsigned Workers = WORKERS> double spawn(uint64_t n) {
    Pool pool(Workers);
    return submit_all(pool, n);
}

template <class Pool, unsigned Producers> double spawn_from(uint64_t n) {
    Pool pool(WORKERS);
    Checksum sum(n);
    std::vector<std::thread> producers;
    int64_t start = now();
    for (uint64_t first = 1; first <= Producers; first++)
        producers.emplace_back([&pool, first, n] {
            for (uint64_t i = first; i <= n; i += Producers)
                pool.submit(i);
        });
    for (std::thread &producer : producers)
        producer.join();
    sum.wait();
    return ns_each(start, n);
}

// SIZE is the number of workers. The figure is CPU time.
template <class Pool> double spawn_wide(uint64_t workers) {
    constexpr uint64_t TASKS = 20'000;
    Pool pool(static_cast<unsigned>(workers));
    sleep_for(20 * MILLISECOND); // for the workers to fall asleep
    int64_t cpu = now(CLOCK_PROCESS_CPUTIME_ID);
    submit_all(pool, TASKS);
    return ns_each(cpu, TASKS, CLOCK_PROCESS_CPUTIME_ID);
}

// Task: add_in_order.
template <class Pool> double serial(uint64_t n) {
    last_arg.value = 0;
    return spawn<Pool, 1>(n);
}

// Task: reply.
template <class Pool> double roundtrip(uint64_t n) {
    Pool pool(WORKERS);
    is_caller = true;
    int64_t start = now();
    for (uint64_t i = 1; i <= n; i++)
        check(pool.call(i) == i + 1, "roundtrip result");
    return ns_each(start, n);
}

template <class Pool> double trickle(uint64_t n) {
    Pool pool(WORKERS);
    Checksum sum(n);
    int64_t start = now();
    int64_t cpu = now(CLOCK_PROCESS_CPUTIME_ID);
    for (uint64_t i = 1; i <= n; i++) {
        sleep_until(start + int64_t(i) * MILLISECOND);
        pool.submit(i);
    }
    sum.wait();
    return ns_each(cpu, n, CLOCK_PROCESS_CPUTIME_ID);
}

inline double resident_bytes() {
    double mapped = 0;
    double resident = 0;
    check(bool(std::ifstream("/proc/self/statm") >> mapped >> resident), "reading statm");
    return resident * double(sysconf(_SC_PAGESIZE));
}

// Task: add_once_released. Hands in the first tasks, and returns once each holds a worker.
template <class Pool> void block_workers(Pool &pool) {
    blocked = 0;
    released = false;
    for (uint64_t i = 1; i <= WORKERS; i++) {
        pool.submit(i);
        poll_until([i] { return blocked >= i; }, "workers did not start");
    }
}

// Task: add_once_released.
template <class Pool> double memory(uint64_t n) {
    Pool pool(WORKERS);
    Checksum sum(WORKERS + n);
    block_workers(pool);
    resident_bytes(); // pages in the stream library
    double before = resident_bytes();
    for (uint64_t i = 1; i <= n; i++)
        pool.submit(WORKERS + i);
    double after = resident_bytes();
    released = true;
    sum.wait();
    return (after - before) / double(n);
}

template <class Compute> double time_fib(uint64_t n, Compute compute) {
    uint64_t want = 0;
    uint64_t next = 1;
    for (uint64_t i = 0; i < n; i++) {
        next += want;
        want = next - want;
    }
    int64_t start = now();
    check(compute(int(n)) == want, "fib result");
    return ns_each(start, next - 1);
}

// Where a pool begins to beat one thread. One win may be luck, so the next size must win too.
struct FirstWin {
    double alone = INFINITY; // one thread's time there
    bool is_confirmed(double one_thread, double pool) {
        if (pool < one_thread && std::isfinite(alone))
            return true;
        alone = pool < one_thread ? one_thread : INFINITY;
        return false;
    }
};

// Task: churn_and_add. Tasks grow until the pool beats a plain loop at two lengths in a row.
template <class Pool> double grain(uint64_t work) {
    Pool pool(WORKERS);
    FirstWin first;
    for (uint64_t steps = 4; steps < 50'000; steps += steps / 4) {
        churn_steps.value = steps;
        uint64_t n = 5 * work / (steps + 50) + 1;
        int64_t start = now();
        for (uint64_t i = 1; i <= n; i++)
            churn(i);
        double alone = ns_each(start, n);
        if (first.is_confirmed(alone, submit_all(pool, n)))
            return first.alone;
    }
    return INFINITY;
}

// The median of what note_delay saw.
inline double median_delay() {
    check(quantile(delays, 0) >= 0, "a task started early");
    note("p99", quantile(delays, 0.99));
    return quantile(delays, 0.5);
}

} // namespace bench
