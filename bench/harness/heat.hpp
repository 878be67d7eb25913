// `heat`: heat spreads over a small plate, in implicit steps along each axis in turn.
//
// A Sweeps has two threads that compute, the caller among them. Its `sweep_all(from, to, scratch)`
// runs `sweep` over all lines, and gives each of the threads one of the two scratch areas.
#pragma once

#include <array>

#include "programs.hpp"

namespace bench {

constexpr size_t LINES = 64, SWEEPS = 400;

struct alignas(128) Plate : std::array<std::array<double, LINES>, LINES> {};

struct alignas(128) Scratch {
    double ratios[LINES], values[LINES];
};

// Solves a tridiagonal system for each of these columns, and writes it as a row. Hot cells conduct
// better. Not inlined or specialised, so that every contender runs the same machine code.
[[gnu::noipa, gnu::aligned(64)]] inline void sweep(
    size_t begin, size_t end, const Plate &from, Plate &to, Scratch &scratch) {
    for (size_t line = begin; line < end; line++) {
        double ratio = 0;
        double value = 0;
        for (size_t i = 0; i < LINES; i++) {
            double flow = 0.01 * (1 + from[i][line]);
            double scale = 1 / (1 + flow * (2 - ratio));
            scratch.ratios[i] = ratio = flow * scale;
            scratch.values[i] = value = (from[i][line] + flow * value) * scale;
        }
        value = 0;
        for (size_t i = LINES; i-- > 0;)
            to[line][i] = value = scratch.values[i] + scratch.ratios[i] * value;
    }
}

template <class Sweeps> Plate spread_heat(Sweeps &&sweeps) {
    Plate plates[2];
    Scratch scratch[WORKERS];
    uint64_t state = 1;
    for (auto &row : plates[0])
        for (double &cell : row)
            cell = random_fraction(state);
    for (size_t i = 0; i < SWEEPS; i++)
        sweeps.sweep_all(plates[i % 2], plates[1 - i % 2], scratch);
    return plates[SWEEPS % 2];
}

struct OneThread {
    void sweep_all(const Plate &from, Plate &to, Scratch *scratch) {
        sweep(0, LINES, from, to, *scratch);
    }
};

// SIZE is the number of plates. They are alike, so one run on one thread checks them all.
template <class Sweeps> double heat(uint64_t n) {
    static const Plate expected = spread_heat(OneThread());
    Sweeps sweeps;
    return time_program([&] {
        for (uint64_t i = 0; i < n; i++)
            check(spread_heat(sweeps) == expected, "a plate");
    });
}

} // namespace bench
