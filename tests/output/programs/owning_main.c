#include "owning.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int clip(int size, int limit) {
    return size < limit ? size : limit;
}

void consume(char *text) {
    free(text);
}

void hang_up(int descriptor) {
    close(descriptor);
}

int main(void) {
    owning_executor *pool;
    owning_future job;
    if (owning_create(&pool, NULL) != 0)
        return 1;
    int whole = owning_invoke(pool, &job, owning_task_clip(3, 5));
    int clipped = owning_invoke(pool, &job, owning_task_clip(7, 5));

    int descriptor = dup(STDOUT_FILENO);
    owning_schedule(pool, NULL, owning_task_consume(malloc(1)), OWNING_FOREVER);
    owning_schedule(pool, NULL, owning_task_hang_up(descriptor), OWNING_FOREVER);
    owning_shutdown_now(pool, NULL, 0);
    printf("%d %d %d\n", whole, clipped == EIO, close(descriptor) != 0);
    return owning_destroy(pool);
}
