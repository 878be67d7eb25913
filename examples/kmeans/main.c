/* Finds the centres of four overlapping clouds of points by k-means. Each round is one parallel
 * loop that adds up doubles, and the answer has the same bits on any number of workers. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "loops.h"

enum { FEWEST_POINTS = 10000, MOST_POINTS = 100000000, MOST_WORKERS = 1024, MOST_ROUNDS = 200 };

static const struct point clouds[CLUSTERS] = {{-2, -1.5}, {2, -1}, {-1.5, 2}, {1.5, 2.5}};

/* From -1 to 1, and the same for a seed on any thread. */
static double noise(uint64_t seed) {
    for (int i = 0; i < 3; i++)
        seed = (seed ^ seed >> 31) * 0x9e3779b97f4a7c15 + 1;
    return (double)(seed >> 11) / 0x1p52 - 1;
}

void scatter(size_t begin, size_t end, struct point *points) {
    for (size_t i = begin; i < end; i++) {
        points[i].x = clouds[i % CLUSTERS].x + noise(4 * i) + noise(4 * i + 1);
        points[i].y = clouds[i % CLUSTERS].y + noise(4 * i + 2) + noise(4 * i + 3);
    }
}

static double squared_distance(struct point a, struct point b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

struct totals assign(
    size_t begin, size_t end, const struct point *points, const struct point *centres) {
    struct totals totals = {0};
    for (size_t i = begin; i < end; i++) {
        int nearest = 0;
        for (int k = 1; k < CLUSTERS; k++)
            if (squared_distance(points[i], centres[k]) <
                squared_distance(points[i], centres[nearest]))
                nearest = k;
        totals.sum[nearest].x += points[i].x;
        totals.sum[nearest].y += points[i].y;
        totals.count[nearest]++;
    }
    return totals;
}

/* Moves each centre to the mean of its points. Returns the square of the longest move. */
static double move_centres(struct point *centres, struct totals totals) {
    double longest = 0;
    for (int k = 0; k < CLUSTERS; k++) {
        struct point mean = {totals.sum[k].x / totals.count[k], totals.sum[k].y / totals.count[k]};
        double move = squared_distance(centres[k], mean);
        longest = move > longest ? move : longest;
        centres[k] = mean;
    }
    return longest;
}

static void require(bool holds, const char *complaint) {
    if (!holds) {
        fprintf(stderr, "kmeans: %s\n", complaint);
        exit(EXIT_FAILURE);
    }
}

static void require_zero(int error) {
    require(!error, strerror(error));
}

/* One plain loop rounds differently, but must leave the centres where they are. */
static void check(const struct point *points, size_t count, const struct point *found) {
    struct point centres[CLUSTERS];
    memcpy(centres, found, sizeof centres);
    require(
        move_centres(centres, assign(0, count, points, found)) < 1e-16, "a plain loop disagrees");
    for (int k = 0; k < CLUSTERS; k++)
        require(squared_distance(found[k], clouds[k]) < 0.01, "a cloud was missed");
}

static size_t number(const char *text, size_t least, size_t most) {
    char *rest;
    size_t value = strtoul(text, &rest, 10);
    return *rest || value < least || value > most ? 0 : value;
}

int main(int argc, char **argv) {
    size_t count = argc > 1 ? number(argv[1], FEWEST_POINTS, MOST_POINTS) : 2000000;
    loops_options options = {.cpus = argc > 2 ? (unsigned)number(argv[2], 1, MOST_WORKERS) : 0};
    if (argc > 3 || count == 0 || (argc > 2 && options.cpus == 0)) {
        fprintf(stderr, "usage: kmeans [POINTS [WORKERS]]   (%d to %d; 1 to %d)\n", FEWEST_POINTS,
            MOST_POINTS, MOST_WORKERS);
        return 2;
    }
    loops_executor *pool;
    require_zero(loops_create(&pool, &options));
    struct point *points = malloc(count * sizeof *points);
    require(points, strerror(ENOMEM));
    require_zero(loops_for(pool, NULL, loops_task_scatter(0, count, points), 0));

    struct point centres[CLUSTERS];
    memcpy(centres, points, sizeof centres);
    int rounds = 0;
    loops_future loop;
    do {
        require(++rounds <= MOST_ROUNDS, "the centres do not settle");
        require_zero(loops_for(pool, &loop, loops_task_assign(0, count, points, centres), 0));
    } while (move_centres(centres, loop.result.assign) > 0);

    check(points, count, centres);
    for (int k = 0; k < CLUSTERS; k++)
        printf("%+.3f %+.3f   %+a %+a\n", centres[k].x, centres[k].y, centres[k].x, centres[k].y);
    printf("%zu points settled in %d rounds\n", count, rounds);
    free(points);
    return loops_destroy(pool);
}
