// Checks, clocks and quantiles for the C++ benchmark programs.
#pragma once

#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <vector>

namespace bench {

constexpr int64_t MILLISECOND = 1'000'000;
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

inline double ns_each(int64_t start, uint64_t n, clockid_t clock = CLOCK_MONOTONIC) {
    return double(now(clock) - start) / double(n);
}

inline double quantile(std::vector<double> values, double q) {
    std::sort(values.begin(), values.end());
    return values[size_t(q * double(values.size()))];
}

} // namespace bench
