// Parallel loops; bench/README.md defines them.
//
// A Loops has two threads that compute, the caller among them. Its `bump_all(n)` runs `bump` over 0
// to n in two halves, and its `grind_all()` runs `grind` over all rows with its best schedule.
#pragma once

#include "workloads.hpp"

namespace bench {

constexpr size_t WIDTH = 4'096, MAX_WIDTH = 1 << 20;
constexpr size_t ROWS = 4'000, ROW_TILE = 16;

alignas(128) inline uint32_t cells[MAX_WIDTH];
alignas(128) inline uint64_t rows[ROWS];

// Neither body is inlined or specialised, so that every contender runs the same machine code.
[[gnu::noipa, gnu::aligned(64)]] inline void bump(size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++)
        cells[i]++;
}

[[gnu::noipa, gnu::aligned(64)]] inline void grind(size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++) {
        uint64_t x = i;
        for (size_t step = 0; step < i; step++)
            x = (x ^ (x >> 29)) * 0x9E3779B97F4A7C15U;
        rows[i] += x | 1;
    }
}

// The time for each of `count` calls, each of which must bump the first `width` cells once.
template <class Call>
double time_bumps(uint64_t count, size_t width, Call call, clockid_t clock = CLOCK_MONOTONIC) {
    std::fill_n(cells, width, 0);
    int64_t start = now(clock);
    for (uint64_t i = 0; i < count; i++)
        call();
    double figure = ns_each(start, count, clock);
    check(size_t(std::count(cells, cells + width, count)) == width, "cells");
    return figure;
}

template <class Loops> double loop(uint64_t n) {
    Loops loops;
    return time_bumps(n, WIDTH, [&] { loops.bump_all(WIDTH); });
}

template <class Loops> double loop_trickle(uint64_t n) {
    Loops loops;
    int64_t next = now();
    auto call = [&] {
        loops.bump_all(WIDTH);
        sleep_until(next += MILLISECOND);
    };
    return time_bumps(n, WIDTH, call, CLOCK_PROCESS_CPUTIME_ID);
}

template <class Loops> double skewed(uint64_t n) {
    Loops loops;
    std::fill_n(rows, ROWS, 0);
    grind(0, ROWS);
    std::vector<uint64_t> once(rows, rows + ROWS);
    int64_t start = now();
    for (uint64_t i = 0; i < n; i++)
        loops.grind_all();
    double figure = ns_each(start, n) / MICROSECOND;
    for (size_t i = 0; i < ROWS; i++)
        check(rows[i] == once[i] * (n + 1), "rows");
    return figure;
}

// The loop grows until two threads beat one at two widths in a row.
template <class Loops> double loop_grain(uint64_t work) {
    Loops loops;
    FirstWin first;
    for (size_t width = 256; width <= MAX_WIDTH; width += width / 128 * 32) {
        uint64_t count = 2 * work / width + 1;
        double alone = time_bumps(count, width, [width] { bump(0, width); });
        if (first.is_confirmed(alone, time_bumps(count, width, [&] { loops.bump_all(width); })))
            return first.alone;
    }
    return INFINITY;
}

} // namespace bench
