#include <assert.h>
#include <stdatomic.h>

#include "recipe.h"

static void count(void *counter) {
    ++*(atomic_int *)counter;
}

int main(void) {
    shim_executor *pool = work_start(3, 2);
    assert(pool && shim_get_stats(pool).max_size == 3);
    atomic_int calls = 0;
    for (int i = 0; i < 1000; i++)
        assert(work_add(pool, count, &calls) == 0);
    assert(work_wait(pool) == 0 && calls == 1000);
    shim_destroy(pool);
}
