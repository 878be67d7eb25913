/* Prints how many KiB of stack a task has below it. */
#include "errands.h"

#include <pthread.h>
#include <stdio.h>

char *own_ballast(void);

long errand(void *argument) {
    pthread_attr_t attributes;
    size_t size;
    if (pthread_getattr_np(pthread_self(), &attributes) ||
        pthread_attr_getstack(&attributes, &argument, &size))
        return 0;
    return ((char *)&size - (char *)argument) / 1024 + *own_ballast();
}

int main(void) {
    errands_executor *pool;
    errands_future job;
    if (errands_create(&pool, NULL) || errands_invoke(pool, &job, errands_task_errand(NULL)))
        return 1;
    printf("%ld\n", job.result.errand);
    return errands_destroy(pool);
}
