/* The spec's stack is below the system's least, and far too small for these thread-locals. */
#include "cramped.h"

#include <stdio.h>

static _Thread_local volatile char marks[1 << 20];

int mark(int place) {
    return ++marks[place];
}

int main(void) {
    cramped_executor *pool;
    cramped_future job;
    if (cramped_create(&pool, NULL) != 0)
        return 1;
    if (cramped_invoke(pool, &job, cramped_task_mark(0)) == 0)
        printf("%d\n", job.result.mark);
    return cramped_destroy(pool);
}
