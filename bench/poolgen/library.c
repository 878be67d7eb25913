#include "library.h"

#include "stealing.h"

uint64_t library_fib(int n) {
    stealing_executor *pool;
    if (stealing_create(&pool, NULL) != 0)
        return 0;
    stealing_future root;
    int error = stealing_invoke(pool, &root, stealing_task_fib(n));
    stealing_destroy(pool);
    return error ? 0 : root.result.fib;
}
