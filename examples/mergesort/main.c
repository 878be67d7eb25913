/* Sorts random numbers on one thread and then on a work-stealing pool, and compares the times. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "sorter.h"

enum { SMALLEST_FORK = 256, MOST_NUMBERS = 100000000 };

static void merge(uint32_t *to, const uint32_t *from, size_t half, size_t count) {
    size_t left = 0;
    size_t right = half;
    while (left < half && right < count) {
        bool take_right = from[right] < from[left];
        *to++ = take_right ? from[right] : from[left];
        right += take_right;
        left += !take_right;
    }
    memcpy(
        to, left < half ? from + left : from + right, (half - left + count - right) * sizeof *to);
}

/* Both arrays start with the same numbers, and swap roles at each level, so nothing is copied. */
void sort_into(uint32_t *to, uint32_t *from, size_t count) {
    if (count < 2)
        return;
    size_t half = count / 2;
    if (count < SMALLEST_FORK) {
        sort_into(from, to, half);
        sort_into(from + half, to + half, count - half);
    } else {
        sorter_future left;
        sorter_fork(&left, sorter_task_sort_into(from, to, half));
        sort_into(from + half, to + half, count - half);
        sorter_join(&left);
    }
    merge(to, from, half, count);
}

static void require(bool ok, const char *problem) {
    if (!ok) {
        fprintf(stderr, "mergesort: %s\n", problem);
        exit(EXIT_FAILURE);
    }
}

/* The same numbers on every call. */
static uint32_t *random_numbers(size_t count) {
    uint32_t *numbers = malloc(count * sizeof *numbers);
    require(numbers, strerror(ENOMEM));
    srandom(1);
    for (size_t i = 0; i < count; i++)
        numbers[i] = (uint32_t)random();
    return numbers;
}

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* With no pool it sorts on this thread, where a fork runs at once. */
static double time_sort(sorter_executor *pool, const uint32_t *expected, size_t count) {
    uint32_t *numbers = random_numbers(count);
    uint32_t *scratch = random_numbers(count);
    double start = milliseconds();
    if (pool) {
        sorter_future root;
        int error = sorter_invoke(pool, &root, sorter_task_sort_into(numbers, scratch, count));
        require(!error, strerror(error));
    } else {
        sort_into(numbers, scratch, count);
    }
    double elapsed = milliseconds() - start;
    require(memcmp(numbers, expected, count * sizeof *numbers) == 0, "differs from qsort");
    free(numbers);
    free(scratch);
    return elapsed;
}

static int compare(const void *a, const void *b) {
    uint32_t x = *(const uint32_t *)a;
    uint32_t y = *(const uint32_t *)b;
    return (x > y) - (x < y);
}

int main(int argc, char **argv) {
    char *rest = "";
    size_t count = argc == 2 ? strtoul(argv[1], &rest, 10) : 4000000;
    if (argc > 2 || *rest || count < 1 || count > MOST_NUMBERS) {
        fprintf(stderr, "usage: mergesort [COUNT]   (1 to %d)\n", MOST_NUMBERS);
        return 2;
    }
    uint32_t *expected = random_numbers(count);
    qsort(expected, count, sizeof *expected, compare);

    sorter_executor *pool;
    int error = sorter_create(&pool, NULL);
    require(!error, strerror(error));
    double alone = time_sort(NULL, expected, count);
    double pooled = time_sort(pool, expected, count);
    printf("sorted %zu numbers: %.1f ms on one thread, %.1f ms on a pool of %zu, speed-up %.2fx\n",
        count, alone, pooled, sorter_get_stats(pool).max_size, alone / pooled);

    sorter_destroy(pool);
    free(expected);
    return EXIT_SUCCESS;
}
