// Gives generated pools the shape that the shared workloads expect.
#pragma once

#include "harness/workloads.hpp"

// Defines P_pool, which owns a pool whose core workers have started, as the peers' have.
#define DEFINE_POOL(P)                                                                             \
    struct P##_pool {                                                                              \
        P##_executor *handle = nullptr;                                                            \
        static P##_options with_cpus(unsigned cpus) {                                              \
            P##_options options{};                                                                 \
            options.cpus = cpus;                                                                   \
            return options;                                                                        \
        }                                                                                          \
        explicit P##_pool(unsigned cpus = 0) : P##_pool(with_cpus(cpus)) {                         \
        }                                                                                          \
        explicit P##_pool(const P##_options &options) {                                            \
            bench::check(P##_create(&handle, &options) == 0, "create");                            \
            bench::check(P##_prestart(handle) == 0, "prestart");                                   \
        }                                                                                          \
        ~P##_pool() {                                                                              \
            bench::check(P##_destroy(handle) == 0, "destroy");                                     \
        }                                                                                          \
        void execute(P##_task task) const {                                                        \
            bench::check(P##_execute(handle, task) == 0, "execute");                               \
        }                                                                                          \
        uint64_t completed() const {                                                               \
            return P##_get_stats(handle).completed;                                                \
        }                                                                                          \
        P##_future invoke(P##_task task) const {                                                   \
            P##_future future;                                                                     \
            bench::check(P##_invoke(handle, &future, task) == 0, "invoke");                        \
            return future;                                                                         \
        }                                                                                          \
    }

// A Pool that hands in the task made by MakeTask, a generated P_task_NAME function.
template <class Owner, auto MakeTask> struct Pool : Owner {
    using Owner::Owner;
    void submit(uint64_t arg) const {
        this->execute(MakeTask(arg));
    }
    uint64_t call(uint64_t arg) const {
        return this->invoke(MakeTask(arg)).result.answer;
    }
};
