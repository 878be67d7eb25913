// `cholesky`: a symmetric matrix A is factored into L times its transpose, in place, tile by tile.
#pragma once

#include "programs.hpp"

namespace bench {

constexpr size_t TILE = 32;

struct alignas(128) Tile {
    double at[TILE][TILE];
};

// The k-th step on tile (i, j), for k <= j <= i. Step j is the tile's last.
struct Step {
    uint16_t i, j, k;

    // The tiles of the lower triangle are numbered row by row.
    static size_t tile(size_t row, size_t column) {
        return row * (row + 1) / 2 + column;
    }
    size_t target() const {
        return tile(i, j);
    }
    // It reads these two. Each is finished, or is the target.
    size_t left() const {
        return tile(i, k);
    }
    size_t right() const {
        return tile(j, k);
    }
};

inline std::vector<Tile> tiles;

// Divides by the transpose of the diagonal tile. If `tile` is that one, this factors it.
inline void finish_tile(Tile &tile, const Tile &diagonal) {
    for (size_t c = 0; c < TILE; c++)
        for (size_t r = &tile == &diagonal ? c : 0; r < TILE; r++) {
            double rest = tile.at[r][c];
            for (size_t m = 0; m < c; m++)
                rest -= tile.at[r][m] * diagonal.at[c][m];
            bool is_pivot = &tile == &diagonal && r == c;
            tile.at[r][c] = is_pivot ? std::sqrt(rest) : rest / diagonal.at[c][c];
        }
}

// Subtracts `left` times the transpose of `right`.
inline void update_tile(Tile &__restrict tile, const Tile &left, const Tile &right) {
    Tile turned;
    for (size_t r = 0; r < TILE; r++)
        for (size_t c = 0; c < TILE; c++)
            turned.at[c][r] = right.at[r][c];
    for (size_t r = 0; r < TILE; r++)
        for (size_t m = 0; m < TILE; m++)
#pragma GCC unroll 16
            for (size_t c = 0; c < TILE; c++)
                tile.at[r][c] -= left.at[r][m] * turned.at[m][c];
}

// Not inlined or specialised, so that every contender runs the same machine code.
[[gnu::noipa, gnu::aligned(64)]] inline void take_step(Step step) {
    if (step.k == step.j)
        finish_tile(tiles[step.target()], tiles[step.right()]);
    else
        update_tile(tiles[step.target()], tiles[step.left()], tiles[step.right()]);
}

// Calls `visit(row, column, cell)` over the lower triangle.
template <class Visit> void each_cell(size_t side, Visit visit) {
    for (size_t r = 0; r < side * TILE; r++)
        for (size_t c = 0; c <= r; c++)
            visit(r, c, tiles[Step::tile(r / TILE, c / TILE)].at[r % TILE][c % TILE]);
}

// Fills the tiles with a positive definite A, and returns the sums of its rows.
inline std::vector<double> make_matrix(size_t side) {
    tiles.assign(Step::tile(side, 0), {});
    std::vector<double> sums(side * TILE);
    uint64_t state = 1;
    each_cell(side, [&](size_t r, size_t c, double &cell) {
        cell = r == c ? double(sums.size()) : random_fraction(state);
        sums[r] += cell;
        sums[c] += r == c ? 0 : cell;
    });
    return sums;
}

// L times its transpose must have the sums that A had.
inline void check_factor(size_t side, std::vector<double> sums) {
    std::vector<double> columns(sums.size());
    each_cell(side, [&](size_t, size_t c, double cell) { columns[c] += cell; });
    each_cell(side, [&](size_t r, size_t c, double cell) { sums[r] -= cell * columns[c]; });
    for (double error : sums)
        check(std::abs(error) < 1e-8, "the factor");
}

// `factor(steps)` takes all the steps, which come in an order that suits one thread. SIZE is the
// number of tiles in the square.
template <class Factor> double time_cholesky(uint64_t n, Factor factor) {
    auto side = uint16_t(std::sqrt(n));
    std::vector<double> sums = make_matrix(side);
    std::vector<Step> steps;
    for (uint16_t k = 0; k < side; k++)
        for (uint16_t j = k; j < side; j++)
            for (uint16_t i = j; i < side; i++)
                steps.push_back({i, j, k});
    double figure = time_program([&] { factor(steps); });
    check_factor(side, sums);
    return figure;
}

} // namespace bench
