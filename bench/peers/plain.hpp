// The pool that a user would write: one mutex, condition variables, a list and a malloc per task.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>
#include <vector>

class PlainPool {
    struct Node {
        Node *next;
        void (*run)(uint64_t);
        uint64_t arg;
    };

    const size_t capacity; // 0 is unbounded
    std::vector<std::thread> threads;
    std::mutex mutex; // guards the rest
    std::condition_variable work, room, idle;
    Node *first = nullptr, *last = nullptr;
    size_t queued = 0, active = 0;
    uint64_t done = 0;
    bool closed = false;

    void serve() {
        std::unique_lock lock(mutex);
        for (;;) {
            work.wait(lock, [this] { return first || closed; });
            Node *node = first;
            if (!node)
                return;
            first = node->next;
            queued--;
            active++;
            if (capacity)
                room.notify_one();
            lock.unlock();
            node->run(node->arg);
            delete node;
            lock.lock();
            done++;
            if (--active == 0 && !first)
                idle.notify_all();
        }
    }

  public:
    explicit PlainPool(unsigned workers, size_t room_for = 0) : capacity(room_for) {
        for (unsigned i = 0; i < workers; i++)
            threads.emplace_back([this] { serve(); });
    }

    ~PlainPool() {
        std::unique_lock lock(mutex);
        closed = true;
        lock.unlock();
        work.notify_all();
        for (std::thread &thread : threads)
            thread.join();
    }

    void execute(void (*run)(uint64_t), uint64_t arg) {
        Node *node = new Node{nullptr, run, arg};
        std::unique_lock lock(mutex);
        room.wait(lock, [this] { return !capacity || queued < capacity; });
        (first ? last->next : first) = node;
        last = node;
        queued++;
        lock.unlock();
        work.notify_one();
    }

    // For one producer, since no other may fill the queue between the look and the call.
    bool try_execute(void (*run)(uint64_t), uint64_t arg) {
        if (std::lock_guard lock(mutex); queued >= capacity)
            return false;
        execute(run, arg);
        return true;
    }

    void await_idle() {
        std::unique_lock lock(mutex);
        idle.wait(lock, [this] { return !first && active == 0; });
    }

    uint64_t completed() {
        std::lock_guard lock(mutex);
        return done;
    }
};
