// The task bodies that every pool runs, and the checksum that proves they ran.
#pragma once

#include <pthread.h>

#include <atomic>

#include "support.hpp"

namespace bench {

using Task = void (*)(uint64_t);

// One per thread, each on its own cache lines.
struct alignas(128) Counter {
    std::atomic<uint64_t> sum{0};
    Counter *next = nullptr;
};
inline std::atomic<Counter *> counters{nullptr};
inline thread_local Counter *own_counter = nullptr;

[[gnu::cold]] inline Counter *new_counter() {
    auto *counter = new Counter;
    counter->next = counters.load();
    while (!counters.compare_exchange_weak(counter->next, counter)) {
    }
    return counter;
}

// The tiny task.
inline void add(uint64_t arg) {
    if (!own_counter)
        own_counter = new_counter();
    std::atomic<uint64_t> &sum = own_counter->sum;
    sum.store(sum.load(std::memory_order_relaxed) + arg, std::memory_order_release);
}

inline uint64_t total() {
    uint64_t sum = 0;
    for (Counter *counter = counters.load(); counter; counter = counter->next)
        sum += counter->sum.load(std::memory_order_acquire);
    return sum;
}

// Made before tasks 1..n are submitted; wait() returns once they have all run.
struct Checksum {
    uint64_t want;
    explicit Checksum(uint64_t n) : want(total() + n * (n + 1) / 2) {
    }
    void wait() const {
        poll_until([this] { return total() >= want; }, "tasks did not all run");
        check_now();
    }
    void check_now() const {
        check(total() == want, "checksum");
        check(!own_counter, "a task ran on the calling thread");
    }
};

struct alignas(128) Padded {
    uint64_t value;
};

inline Padded last_arg;
inline void add_in_order(uint64_t arg) {
    check(arg == ++last_arg.value, "task order");
    add(arg);
}

// The answer is wrong if the caller runs it itself.
inline thread_local bool is_caller = false;
inline uint64_t reply(uint64_t arg) {
    return is_caller ? 0 : arg + 1;
}

inline std::atomic<uint64_t> blocked{0};
inline std::atomic<bool> released{false};
inline void add_once_released(uint64_t arg) {
    if (!released) {
        blocked++;
        while (!released)
            usleep(1000);
    }
    add(arg);
}

// Work of a chosen length. Xorshift never reaches 0, but no compiler knows that.
inline Padded churn_steps;
inline void churn(uint64_t x) {
    for (uint64_t step = churn_steps.value; step > 0; step--) {
        x ^= x << 7;
        x ^= x >> 9;
    }
    check(x != 0, "xorshift");
}

inline void churn_and_add(uint64_t arg) {
    churn(arg);
    add(arg);
}

// Of a hundred tasks, 90 take 1 µs, 9 take 10 µs and one takes 100 µs.
inline void work_and_add(uint64_t arg) {
    spin_until(now() + (arg % 10 ? 1 : arg % 100 ? 10 : 100) * MICROSECOND);
    add(arg);
}

// Blocks until all of a burst's tasks have started.
constexpr unsigned MANY = 256;
inline pthread_barrier_t meeting;
inline std::atomic<unsigned> arrivals{0};
inline std::atomic<int64_t> last_arrival{0};
inline void meet_and_add(uint64_t arg) {
    if (++arrivals % MANY == 0)
        last_arrival = now();
    pthread_barrier_wait(&meeting);
    add(arg);
}

// Task i notes how long after due[i - 1] it started.
inline std::vector<int64_t> due;
inline std::vector<double> delays;
inline void note_delay(uint64_t arg) {
    delays[arg - 1] = double(now() - due[arg - 1]);
    add(arg);
}

} // namespace bench
