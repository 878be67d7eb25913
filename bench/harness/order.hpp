// Tasks that run in order by key, and results that come back in order; bench/README.md defines
// them.
#pragma once

#include "workloads.hpp"

namespace bench {

constexpr uint64_t WINDOW = 64;
constexpr uint32_t KEYS = 1'024;

// Each key's count of tasks. Task i, from 1, has the key (i - 1) % keys.size().
inline std::vector<Padded> keys;
inline void add_by_key(uint64_t arg) {
    auto index = uint32_t(arg - 1);
    auto count = uint32_t(keys.size());
    check(keys[index % count].value++ == index / count, "order within a key");
    add(arg);
}

// A Keyed is made from a number of keys, and has `submit(key, arg)`. Task: add_by_key.
template <class Keyed> double with_keys(uint64_t n, uint64_t count) {
    keys.assign(count, {});
    Keyed pool(count);
    Checksum sum(n);
    int64_t start = now();
    for (uint64_t i = 1, key = 0; i <= n; i++, key = key + 1 < count ? key + 1 : 0)
        pool.submit(key, i);
    sum.wait();
    return ns_each(start, n);
}

template <class Keyed> double keyed(uint64_t n) {
    return with_keys<Keyed>(n, KEYS);
}

// A Stream has `post(arg)`, and `take(arg)`, which gives the oldest result: that for arg, if it
// keeps order.
template <class Stream, class Use> void feed(Stream &pool, uint64_t n, Use use) {
    for (uint64_t sent = 0, received = 0; received < n; received++) {
        while (sent < n && sent - received < WINDOW)
            pool.post(sent++);
        use(received, pool.take(received));
    }
}

inline void check_reply(uint64_t arg, uint64_t result) {
    check(result == arg + 1, "order of results");
}

// Task: reply.
template <class Stream> double stream(uint64_t n) {
    Stream pool(WORKERS);
    is_caller = true;
    int64_t start = now();
    feed(pool, n, check_reply);
    return ns_each(start, n);
}

} // namespace bench
