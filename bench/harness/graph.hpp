// The wavefront of `graph`: each cell is the sum of its upper and left neighbours.
#pragma once

#include "workloads.hpp"

namespace bench {

struct Wavefront {
    uint64_t side;
    std::vector<uint64_t> cells;

    explicit Wavefront(uint64_t n) : side(uint64_t(std::sqrt(n))), cells(side * side) {
    }
    bool has_upper(uint64_t i) const {
        return i >= side;
    }
    bool has_left(uint64_t i) const {
        return i % side > 0;
    }
    uint64_t sum_for(uint64_t i) const {
        return (has_upper(i) ? cells[i - side] : 1) + (has_left(i) ? cells[i - 1] : 1);
    }
    void set(uint64_t i) {
        cells[i] = sum_for(i);
    }
    // Once the last cell is set.
    double figure(int64_t start) const {
        double each = ns_each(start, cells.size());
        for (uint64_t i = 0; i < cells.size(); i++)
            check(cells[i] == sum_for(i), "a cell");
        return each;
    }
};

} // namespace bench
