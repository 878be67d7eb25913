// Repetition, reporting and the command line of a benchmark program.
#pragma once

#include <cstdlib>
#include <initializer_list>
#include <string>

#include "support.hpp"

namespace bench {

inline uint64_t usual_size(const std::string &name) {
    if (name == "roundtrip")
        return 20'000;
    if (name == "cached")
        return 200'000;
    if (name == "timers")
        return 500'000;
    if (name == "trickle" || name == "lateness")
        return 1'000;
    return name == "fib" ? 32 : 1'000'000;
}

struct Workload {
    std::string name;
    double (*once)(uint64_t n); // one repetition of n operations; returns its figure
    uint64_t size = usual_size(name);

    uint64_t tenth() const {
        return name == "fib" ? size - 5 : size / 10;
    }
};

inline bool warming = false;

// Reports a second figure beside the workload's own.
inline void note(const char *name, double figure) {
    if (!warming)
        printf("%s: %.0f\n", name, figure);
}

inline double measure(const Workload &workload) {
    if (workload.name == "memory")
        return workload.once(workload.size);
    warming = true;
    workload.once(workload.tenth());
    warming = false;

    std::vector<double> figures;
    int64_t start = now();
    while (figures.size() < 5) {
        figures.push_back(workload.once(workload.size));
        if (figures.size() == 3 && now() - start > 2'500 * MILLISECOND)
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
        check(workload.size >= 10, "SIZE is a number, at least 10");
        printf("%.2f\n", measure(workload));
        return 0;
    }
    (void)fprintf(
        stderr, "usage: %s WORKLOAD [SIZE] | --check\nworkloads:%s\n", argv[0], names.c_str());
    return 2;
}

} // namespace bench
