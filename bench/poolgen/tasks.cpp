// The harness's task bodies, with the C linkage that generated pools call.
#include "harness/tasks.hpp"
#include "harness/blocks.h"

extern "C" {

void tiny(uint64_t arg) {
    bench::add(arg);
}

void tiny_in_order(uint64_t arg) {
    bench::add_in_order(arg);
}

void tiny_once_released(uint64_t arg) {
    bench::add_once_released(arg);
}

uint64_t answer(uint64_t arg) {
    return bench::reply(arg);
}

void timed(uint64_t arg) {
    bench::note_delay(arg);
}

void churning(uint64_t arg) {
    bench::churn_and_add(arg);
}

void working(uint64_t arg) {
    bench::work_and_add(arg);
}

void meet(uint64_t arg) {
    bench::meet_and_add(arg);
}

void read400(bytes400 block) {
    bench::add(block.words[0] + block.words[std::size(block.words) - 1]);
}

void read4k(bytes4k block) {
    bench::add(block.words[0] + block.words[std::size(block.words) - 1]);
}

void call_back(bench::Task function, uint64_t arg) {
    function(arg);
}
}
