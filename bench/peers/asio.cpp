// Asio: a strand for each key, on a thread_pool.
#include <asio/post.hpp>
#include <asio/strand.hpp>
#include <asio/thread_pool.hpp>

#include "harness/order.hpp"
using namespace bench;

struct Keyed {
    asio::thread_pool pool{WORKERS};
    std::vector<asio::strand<asio::thread_pool::executor_type>> strands;
    explicit Keyed(uint64_t count) {
        while (strands.size() < count)
            strands.push_back(asio::make_strand(pool));
    }
    void submit(uint64_t key, uint64_t arg) {
        asio::post(strands[key], [arg] { add_by_key(arg); });
    }
};

int main(int argc, char **argv) {
    return run(argc, argv, {{"keyed", keyed<Keyed>}});
}
