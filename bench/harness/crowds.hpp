// The workloads with hundreds of threads; bench/README.md defines them. A Pool is as in
// workloads.hpp, with what the comment above a workload adds.
#pragma once

#include "workloads.hpp"

namespace bench {

// Threads that run body(0), body(1) and so on. They have all started, but wait for go().
class Threads {
    pthread_barrier_t gate;
    std::atomic<size_t> started{0};
    std::vector<std::thread> threads;

  public:
    template <class Body> Threads(size_t count, Body body) {
        check(pthread_barrier_init(&gate, nullptr, unsigned(count + 1)) == 0, "barrier");
        for (size_t i = 0; i < count; i++)
            threads.emplace_back([this, body, i] {
                started++;
                pthread_barrier_wait(&gate);
                body(i);
            });
        poll_until([&] { return started == count; }, "threads did not start");
    }
    void go() {
        pthread_barrier_wait(&gate);
    }
    void join() {
        for (std::thread &thread : threads)
            thread.join();
        pthread_barrier_destroy(&gate);
    }
};

template <class Pool> double time_submit(Pool &pool, uint64_t arg) {
    int64_t start = now();
    pool.submit(arg);
    return double(now() - start);
}

// Task: work_and_add.
template <class Pool> double crowd(uint64_t n) {
    Pool pool(WORKERS);
    Checksum sum(n);
    std::vector<double> took(n);
    Threads producers(MANY, [&](size_t producer) {
        for (uint64_t i = producer * n / MANY; i < (producer + 1) * n / MANY; i++)
            took[i] = time_submit(pool, i + 1);
    });
    int64_t cpu = now(CLOCK_PROCESS_CPUTIME_ID);
    int64_t start = now();
    producers.go();
    producers.join();
    sum.wait();
    double figure = ns_each(start, n);
    note("CPU ns per task", ns_each(cpu, n, CLOCK_PROCESS_CPUTIME_ID));
    note("submit p50, ns", quantile(took, 0.5));
    note("submit p99.9, us", quantile(took, 0.999) / MICROSECOND);
    note("worst submit, us", quantile(took, 1) / MICROSECOND);
    return figure;
}

// Runs load() while each of `count` threads hands in task 1 once in every `gap`, at its own offset.
// Returns how long each of their calls took.
template <class Pool, class Load>
std::vector<double> beside_slow_producers(Pool &pool, size_t count, int64_t gap, Load load) {
    std::atomic<bool> stop{false};
    std::vector<std::vector<double>> took(count);
    Threads producers(count, [&](size_t producer) {
        sleep_for(gap * int64_t(producer) / int64_t(count));
        do {
            took[producer].push_back(time_submit(pool, 1));
            sleep_for(gap);
        } while (!stop);
    });
    producers.go();
    sleep_for(gap);
    load();
    stop = true;
    producers.join();
    std::vector<double> all;
    for (const std::vector<double> &calls : took)
        all.insert(all.end(), calls.begin(), calls.end());
    return all;
}

template <class Pool> double fast_and_slow(uint64_t milliseconds) {
    Pool pool(WORKERS);
    Checksum sum(0);
    std::vector<double> took = beside_slow_producers(pool, 1'000, 50 * MILLISECOND, [&] {
        uint64_t count = 0;
        int64_t start = now();
        while (now() - start < int64_t(milliseconds) * MILLISECOND)
            for (int i = 0; i < 1'000; i++, count++)
                pool.submit(1);
        note("the fast producer, ns per task", ns_each(start, count));
        sum.want += count;
    });
    sum.want += took.size();
    sum.wait();
    note("p99.9", quantile(took, 0.999) / MICROSECOND);
    return quantile(took, 1) / MICROSECOND;
}

// A Pool has `prepare(n)`, which makes tasks 1 to n, and `submit_prepared()`.
template <class Pool, unsigned Others> double long_batch(uint64_t n) {
    Pool pool(WORKERS);
    Checksum sum(n);
    pool.prepare(n);
    double figure = 0;
    std::vector<double> took = beside_slow_producers(pool, Others, 5 * MILLISECOND, [&] {
        int64_t start = now();
        pool.submit_prepared();
        figure = ns_each(start, n);
    });
    sum.want += took.size();
    sum.wait();
    if (Others > 0)
        note("the others' worst submit, us", quantile(took, 1) / MICROSECOND);
    return figure;
}

// A Pool has `completed()`, which reads its counters.
template <class Pool> double polled(uint64_t milliseconds) {
    Pool pool(MANY);
    Checksum sum(0);
    std::atomic<bool> stop{false};
    Threads watcher(1, [&](size_t) {
        for (uint64_t seen = 0; !stop.load(std::memory_order_relaxed);) {
            uint64_t completed = pool.completed();
            check(completed >= seen, "the count of completed tasks fell");
            seen = completed;
        }
    });
    watcher.go();
    uint64_t count = 0;
    int64_t start = now();
    for (; now() - start < int64_t(milliseconds) * MILLISECOND; count++) {
        pool.submit(1);
        sleep_for(100 * MICROSECOND);
    }
    double figure = ns_each(start, count) / MICROSECOND;
    stop = true;
    watcher.join();
    sum.want += count;
    sum.wait();
    return figure;
}

// Task: meet_and_add.
template <class Pool> double burst(uint64_t bursts) {
    Pool pool(MANY);
    check(pthread_barrier_init(&meeting, nullptr, MANY + 1) == 0, "barrier");
    std::atomic<bool> stop{false};
    Threads hogs(2 * size_t(std::thread::hardware_concurrency()), [&](size_t) {
        while (!stop.load(std::memory_order_relaxed)) {
        }
    });
    hogs.go();
    int64_t took = 0;
    for (uint64_t round = 0; round < bursts; round++) {
        sleep_for(50 * MILLISECOND);
        Checksum sum(MANY);
        int64_t start = now();
        for (uint64_t i = 1; i <= MANY; i++)
            pool.submit(i);
        pthread_barrier_wait(&meeting);
        took += last_arrival - start;
        sum.wait();
    }
    stop = true;
    hogs.join();
    pthread_barrier_destroy(&meeting);
    return double(took) / double(bursts) / MICROSECOND;
}

} // namespace bench
