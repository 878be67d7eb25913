// GLib GThreadPool.
#include <glib.h>

#include "harness/crowds.hpp"
using namespace bench;

constexpr int UNLIMITED = -1;

template <Task F> struct Pool {
    GThreadPool *pool;
    explicit Pool(int workers) {
        auto body = [](gpointer arg, gpointer) { F(GPOINTER_TO_SIZE(arg)); };
        pool = g_thread_pool_new(body, nullptr, workers, workers != UNLIMITED, nullptr);
    }
    ~Pool() {
        g_thread_pool_free(pool, FALSE, TRUE);
    }
    void submit(uint64_t arg) {
        check(g_thread_pool_push(pool, GSIZE_TO_POINTER(arg), nullptr), "push");
    }
};

// GThreadPool has no futures, so results come back through a GAsyncQueue.
static GAsyncQueue *replies;
static void send_reply(uint64_t arg) {
    g_async_queue_push(replies, GSIZE_TO_POINTER(reply(arg)));
}

struct CallPool : Pool<send_reply> {
    using Pool::Pool;
    uint64_t call(uint64_t arg) {
        submit(arg);
        return GPOINTER_TO_SIZE(g_async_queue_pop(replies));
    }
};

struct CachedPool : Pool<add> {
    unsigned peak = 0;
    CachedPool() : Pool(UNLIMITED) {
    }
    void submit(uint64_t arg) {
        Pool::submit(arg);
        if (arg % 1000 == 0)
            peak = std::max(peak, g_thread_pool_get_num_threads(pool));
    }
};

static double cached(uint64_t n) {
    CachedPool pool;
    double ns = submit_all(pool, n);
    note("peak threads", pool.peak);
    return ns;
}

int main(int argc, char **argv) {
    replies = g_async_queue_new();
    return run(argc, argv,
        {
            {"spawn", spawn<Pool<add>>},
            {"spawn4", spawn_from<Pool<add>, 4>},
            {"serial", serial<Pool<add_in_order>>},
            {"roundtrip", roundtrip<CallPool>},
            {"cached", cached},
            {"trickle", trickle<Pool<add>>},
            {"memory", memory<Pool<add_once_released>>},
            {"crowd", crowd<Pool<work_and_add>>},
            {"grain", grain<Pool<churn_and_add>>},
        });
}
