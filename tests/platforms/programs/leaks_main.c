/* Asks LeakSanitizer twice: while tasks are queued, whose arguments only the pool still knows, and
 * once they have run without freeing them. */
#include "errands.h"

#include <sanitizer/lsan_interface.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>

static sem_t gate;

long errand(void *argument) {
    return argument ? 0 : sem_wait(&gate);
}

int main(void) {
    errands_executor *pool;
    if (sem_init(&gate, 0, 0) || errands_create(&pool, NULL))
        return 1;
    errands_execute(pool, errands_task_errand(NULL));
    for (int i = 0; i < 50000; i++) /* several chunks */
        errands_execute(pool, errands_task_errand(malloc(1)));
    printf("queued: %d\n", __lsan_do_recoverable_leak_check());
    sem_post(&gate);
    errands_destroy(pool);
    printf("lost: %d\n", __lsan_do_recoverable_leak_check());
    (void)fflush(stdout);
    _Exit(0);
}
