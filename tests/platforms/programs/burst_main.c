/* Says whether the system has a burst's memory back once the pool is idle, as opposed to malloc. */
#include "errands.h"

#include <malloc.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static sem_t gate;

long errand(void *argument) {
    return argument ? sem_wait(argument) : 0;
}

static long resident_pages(void) {
    char line[128];
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file || !fgets(line, sizeof line, file) || fclose(file))
        abort();
    char *second;
    (void)strtol(line, &second, 10);
    return strtol(second, NULL, 10);
}

int main(void) {
    errands_executor *pool;
    /* The most that glibc comes to keep, as a program frees large blocks. */
    if (!mallopt(M_MMAP_THRESHOLD, 4 * 1024 * 1024 * (int)sizeof(long)) ||
        !mallopt(M_TRIM_THRESHOLD, 8 * 1024 * 1024 * (int)sizeof(long)) || sem_init(&gate, 0, 0) ||
        errands_create(&pool, NULL) || errands_execute(pool, errands_task_errand(&gate)))
        return 1;
    long before = resident_pages();
    for (int i = 0; i < 300000; i++)
        if (errands_execute(pool, errands_task_errand(NULL)))
            return 1;
    long burst = resident_pages() - before;
    if (sem_post(&gate) || errands_await_idle(pool, ERRANDS_FOREVER))
        return 1;
    long kept = resident_pages() - before;
    puts(burst * sysconf(_SC_PAGESIZE) > 4000000 && kept < burst / 4 ? "returned" : "kept");
    return errands_destroy(pool);
}
