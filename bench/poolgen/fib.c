#include "stealing.h"

uint64_t fib(int n) {
    if (n < 2)
        return (uint64_t)n;
    stealing_future larger;
    stealing_fork(&larger, stealing_task_fib(n - 1));
    uint64_t smaller = fib(n - 2);
    stealing_join(&larger);
    return larger.result.fib + smaller;
}
