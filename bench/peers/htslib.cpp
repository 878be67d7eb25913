// One ordered queue on htslib's pool.
#include "harness/compress.hpp"
#include "harness/order.hpp"
using namespace bench;

// From <htslib/thread_pool.h>. Installing Debian's libhts-dev would remove libcurl4-openssl-dev.
extern "C" {
struct hts_tpool;
struct hts_tpool_process;
struct hts_tpool_result;
hts_tpool *hts_tpool_init(int workers);
void hts_tpool_destroy(hts_tpool *);
hts_tpool_process *hts_tpool_process_init(hts_tpool *, int size, int without_results);
void hts_tpool_process_destroy(hts_tpool_process *);
int hts_tpool_dispatch(hts_tpool *, hts_tpool_process *, void *(*body)(void *), void *arg);
hts_tpool_result *hts_tpool_next_result_wait(hts_tpool_process *);
void *hts_tpool_result_data(hts_tpool_result *);
void hts_tpool_delete_result(hts_tpool_result *, int free_data);
}

static void *as_pointer(uint64_t value) {
    return reinterpret_cast<void *>(value); // NOLINT(performance-no-int-to-ptr)
}

template <uint64_t Work(uint64_t)> struct Stream {
    hts_tpool *pool;
    hts_tpool_process *queue;
    explicit Stream(int workers)
        : pool(hts_tpool_init(workers)), queue(hts_tpool_process_init(pool, WINDOW, 0)) {
    }
    ~Stream() {
        hts_tpool_process_destroy(queue);
        hts_tpool_destroy(pool);
    }
    void post(uint64_t arg) {
        auto body = [](void *sent) { return as_pointer(Work(uintptr_t(sent))); };
        check(hts_tpool_dispatch(pool, queue, body, as_pointer(arg)) == 0, "dispatch");
    }
    uint64_t take(uint64_t) {
        hts_tpool_result *result = hts_tpool_next_result_wait(queue);
        check(result, "next result");
        auto value = uintptr_t(hts_tpool_result_data(result));
        hts_tpool_delete_result(result, 0);
        return value;
    }
};

int main(int argc, char **argv) {
    return run(argc, argv,
        {{"stream", stream<Stream<reply>>}, {"compress", compress_stream<Stream<pack>>}});
}
