// What the whole programs share; bench/README.md defines them.
#pragma once

#include "workloads.hpp"

namespace bench {

// In milliseconds, with the CPU time of the whole process as a note.
template <class Program> double time_program(Program program) {
    int64_t cpu = now(CLOCK_PROCESS_CPUTIME_ID);
    int64_t start = now();
    program();
    double figure = ns_each(start, MILLISECOND);
    note("CPU ms", ns_each(cpu, MILLISECOND, CLOCK_PROCESS_CPUTIME_ID));
    return figure;
}

// From 0 to 1.
inline double random_fraction(uint64_t &state) {
    return double(next_random(state) % 1'000) / 1'000;
}

} // namespace bench
