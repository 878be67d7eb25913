// Checks, clocks and quantiles for the C++ benchmark programs.
#pragma once

#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <vector>

namespace bench {

constexpr int64_t MICROSECOND = 1'000;
constexpr int64_t MILLISECOND = 1'000 * MICROSECOND;
constexpr int64_t SECOND = 1'000 * MILLISECOND;

inline void check(bool ok, const char *what) {
    if (ok)
        return;
    (void)fprintf(stderr, "check failed: %s\n", what);
    _exit(1);
}

inline int64_t now(clockid_t clock = CLOCK_MONOTONIC) {
    timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

inline void sleep_until(int64_t due) {
    timespec time{due / SECOND, due % SECOND};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &time, nullptr) != 0) {
    }
}

inline void sleep_for(int64_t duration) {
    sleep_until(now() + duration);
}

inline void spin_until(int64_t due) {
    while (now() < due) {
    }
}

template <class Condition> void poll_until(Condition holds, const char *what) {
    for (int64_t limit = now() + 60 * SECOND; !holds(); usleep(100))
        check(now() < limit, what);
}

inline double ns_each(int64_t start, uint64_t n, clockid_t clock = CLOCK_MONOTONIC) {
    return double(now(clock) - start) / double(n);
}

inline double quantile(std::vector<double> values, double q) {
    auto rank = std::min(size_t(q * double(values.size())), values.size() - 1);
    std::nth_element(values.begin(), values.begin() + long(rank), values.end());
    return values[rank];
}

// The same sequence in every program.
inline uint64_t next_random(uint64_t &state) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return state >> 33;
}

} // namespace bench
