// Repetition, reporting and the command line of a benchmark program.
#pragma once

#include <cstdlib>
#include <initializer_list>
#include <string>

#include "support.hpp"

namespace bench {

// Of the workloads that several programs have.
inline uint64_t usual_size(const std::string &name) {
    static const struct {
        const char *name;
        uint64_t size;
    } sizes[] = {{"roundtrip", 20'000}, {"cached", 200'000}, {"fib", 36}, {"trickle", 1'000},
        {"crowd", 256'000}, {"crowd-bounded", 51'200}, {"fast-and-slow", 250}, {"polled", 200},
        {"loop", 20'000}, {"skewed", 20}, {"loop-trickle", 500}, {"stream", 200'000},
        {"keyed", 1'024'000}, {"graph", 512UL * 512}, {"burst", 5}, {"arguments400", 100'000},
        {"arguments4k", 100'000}, {"compress", 768}, {"cholesky", 48UL * 48}, {"heat", 10}};
    for (const auto &usual : sizes)
        if (name == usual.name)
            return usual.size;
    return 1'000'000;
}

// What measures the process's memory must be the first thing that it does.
enum Start { WARM, COLD };

struct Workload {
    std::string name;
    double (*once)(uint64_t n); // one repetition at size n; returns its figure
    uint64_t size = usual_size(name);
    Start start = name == "memory" ? COLD : WARM;

    uint64_t tenth() const {
        if (name == "fib")
            return std::max<uint64_t>(size, 7) - 5;
        return (size + 9) / 10;
    }
};

inline bool warming = false;

// Reports a second figure beside the workload's own.
inline void note(const char *name, double figure) {
    if (!warming)
        printf("%s: %.0f\n", name, figure);
}

inline double measure(const Workload &workload) {
    if (workload.start == COLD)
        return workload.once(workload.size);
    warming = true;
    workload.once(workload.tenth());
    warming = false;

    std::vector<double> figures;
    int64_t start = now();
    while (figures.size() < 5) {
        figures.push_back(workload.once(workload.size));
        if (figures.size() % 2 == 1 && now() - start > 250 * MILLISECOND)
            break;
    }
    printf("repetitions");
    for (double figure : figures)
        printf(" %.2f", figure);
    printf("\n");
    return quantile(figures, 0.5);
}

inline int run(int argc, char **argv, std::initializer_list<Workload> workloads) {
    std::string choice = argc == 2 || argc == 3 ? argv[1] : "";
    if (choice == "--check") {
        warming = true;
        for (const Workload &workload : workloads)
            workload.once(workload.tenth());
        return 0;
    }
    std::string names;
    for (Workload workload : workloads) {
        names += " " + workload.name;
        if (workload.name != choice)
            continue;
        if (argc == 3)
            workload.size = strtoull(argv[2], nullptr, 10);
        check(workload.size >= 1, "SIZE is a number, at least 1");
        printf("%.2f\n", measure(workload));
        return 0;
    }
    (void)fprintf(
        stderr, "usage: %s WORKLOAD [SIZE] | --check\nworkloads:%s\n", argv[0], names.c_str());
    return 2;
}

} // namespace bench
