/* Uses no call but execute and await_idle, from outside and from the pool's own tasks. */
#include <stdatomic.h>
#include <stdio.h>

#include "least.h"

static least_executor *pool;
static atomic_int sum, refusals;

void add(int amount) {
    sum += amount;
    for (int i = 0; i < 2 && amount > 1; i++)
        refusals += least_execute(pool, least_task_add(amount / 2)) != 0;
}

int main(void) {
    if (least_create(&pool, &(least_options){.cpus = 3}) != 0)
        return 1;
    for (int round = 0; round < 20; round++) {
        refusals += least_execute(pool, least_task_add(1024)) != 0;
        if (least_await_idle(pool, LEAST_FOREVER) != 0 || sum != (round + 1) * 11 * 1024)
            return 1;
    }
    sum = 0;
    for (int i = 0; i < 50000; i++)
        refusals += least_execute(pool, least_task_add(1)) != 0;
    least_destroy(pool);
    printf("%d ran, %d refused\n", (int)sum, (int)refusals);
    return 0;
}
