/* Counts the lines of the files named on the command line, one task a file. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "counter.h"

long count_lines(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file)
        return -1;
    long lines = 0;
    for (int c; (c = getc_unlocked(file)) != EOF;)
        lines += c == '\n';
    if (ferror(file))
        lines = -1;
    (void)fclose(file);
    return lines;
}

static void require(int error, const char *what) {
    if (error) {
        fprintf(stderr, "demo: %s: %s\n", what, strerror(error));
        exit(EXIT_FAILURE);
    }
}

int main(int argc, char **argv) {
    counter_executor *pool;
    require(counter_create(&pool, NULL), "cannot create the pool");
    counter_future *jobs = calloc((size_t)argc, sizeof *jobs);
    require(jobs ? 0 : ENOMEM, "cannot start");

    for (int i = 1; i < argc; i++)
        require(counter_submit(pool, &jobs[i], counter_task_count_lines(argv[i])), argv[i]);

    int status = EXIT_SUCCESS;
    long total = 0;
    for (int i = 1; i < argc; i++) {
        if (counter_get(&jobs[i], COUNTER_FOREVER) == 0) {
            printf("%7ld %s\n", jobs[i].result.count_lines, argv[i]);
            total += jobs[i].result.count_lines;
        } else {
            fprintf(stderr, "demo: %s: %s\n", argv[i], strerror(jobs[i].error));
            status = EXIT_FAILURE;
        }
    }
    printf(
        "%7ld lines in all (worker threads: %zu)\n", total, counter_get_stats(pool).peak_workers);

    counter_destroy(pool);
    free(jobs);
    return status;
}
