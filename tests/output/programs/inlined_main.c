/* Compiled as C and as C++. */
#include "inlined.h"

#include <stdio.h>

int main(void) {
    inlined_executor *pool;
    inlined_future job;
    if (inlined_create(&pool, NULL) != 0)
        return 1;
    if (inlined_submit(pool, &job, inlined_task_cube(3)) == 0 &&
        inlined_get(&job, INLINED_SECONDS(99.5)) == 0)
        printf("%d\n", job.result.cube);
    return inlined_destroy(pool);
}
