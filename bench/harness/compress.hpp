// `compress`: blocks of text are deflated side by side, and written out in order.
#pragma once

#define ZLIB_CONST
#include <zlib.h>

#include <cstring>

#include "order.hpp"
#include "programs.hpp"

namespace bench {

constexpr size_t BLOCK = 16 << 10, MAX_PACKED = BLOCK + 128;

inline std::vector<Bytef> text;
alignas(128) inline Bytef packed[WINDOW][MAX_PACKED];

// Random words, of which a few are common.
inline void make_text(size_t size) {
    text.clear();
    for (uint64_t state = 1; text.size() < size; text.push_back(' ')) {
        uint64_t vocabulary = uint64_t(8) << next_random(state) % 10;
        uint64_t word = next_random(state) % vocabulary;
        for (uint64_t letters = 2 + word % 8; letters > 0; letters--)
            text.push_back(Bytef('a' + next_random(word) % 26));
    }
    text.resize(size);
}

struct Deflater : z_stream {
    Deflater() : z_stream() {
        check(deflateInit(this, Z_BEST_SPEED) == Z_OK, "deflateInit");
    }
    ~Deflater() {
        deflateEnd(this);
    }
};

// Returns the size of the block, in its place of the window.
[[gnu::noipa]] inline uint64_t pack(uint64_t block) {
    thread_local Deflater stream;
    deflateReset(&stream);
    stream.next_in = &text[block * BLOCK];
    stream.avail_in = BLOCK;
    stream.next_out = packed[block % WINDOW];
    stream.avail_out = MAX_PACKED;
    check(deflate(&stream, Z_FINISH) == Z_STREAM_END, "deflate");
    return stream.total_out;
}

inline void check_unpacks(const Bytef *next, const Bytef *end) {
    for (size_t at = 0; at < text.size(); at += BLOCK) {
        Bytef block[BLOCK];
        uLongf size = BLOCK;
        auto used = uLong(end - next);
        check(uncompress2(block, &size, next, &used) == Z_OK && size == BLOCK, "inflate");
        check(memcmp(block, &text[at], BLOCK) == 0, "order of blocks");
        next += used;
    }
    check(next == end, "length of the output");
}

// `pack_all(n, write)` packs the n blocks, and calls `write(block, size)` for each in order.
template <class PackAll> double time_compress(uint64_t n, PackAll pack_all) {
    if (text.size() != n * BLOCK)
        make_text(n * BLOCK);
    std::vector<Bytef> output(n * MAX_PACKED);
    Bytef *end = output.data();
    auto write = [&](uint64_t block, uint64_t size) {
        end = std::copy_n(packed[block % WINDOW], size, end);
    };
    double figure = time_program([&] { pack_all(n, write); });
    check_unpacks(output.data(), end);
    return figure;
}

// Task: pack.
template <class Stream> double compress_stream(uint64_t n) {
    Stream pool(WORKERS);
    return time_compress(n, [&](uint64_t blocks, auto write) { feed(pool, blocks, write); });
}

} // namespace bench
