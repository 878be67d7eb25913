#include <assert.h>
#include <errno.h>
#include <stdatomic.h>

#include "recipe.h"

static void count(void *counter) {
    ++*(atomic_int *)counter;
}

static void wait_until(void *is_open) {
    while (!*(atomic_bool *)is_open)
        shim_sleep(SHIM_MILLISECONDS(1));
}

int main(void) {
    shim_executor *pool = work_start(3, 2);
    assert(pool && shim_get_stats(pool).max_size == 3);
    atomic_int calls = 0;
    for (int i = 0; i < 1000; i++)
        assert(work_add(pool, count, &calls) == 0);
    assert(work_wait(pool) == 0 && calls == 1000);
    shim_destroy(pool);

    pool = work_start(1, 0);
    atomic_bool is_open = false;
    assert(pool && work_add(pool, wait_until, &is_open) == 0);
    assert(shim_try_execute(pool, shim_task_call_work(count, &calls), 0) == EAGAIN);
    is_open = true;
    shim_destroy(pool);
}
