/* Runs tasks of a given mean length on one pool. Prints the lines that changed hands per task, and
 * the share of the workers' time that went into tasks. */
#include "pool.h"
#include "spec.h"
#include "traffic.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(WORKERS < SIM_MAX_THREADS, "the machine has too few threads");

enum { TASKS = WORKERS < 20 ? 2000 : 100 * WORKERS };
enum { LONGEST_TASK = 10000000, TIME_TO_FALL_ASLEEP = 1000000, BAD_USAGE = 2 };

/* How many tasks one call hands in. */
#if defined(LOAD_FORKS)
enum { STRIDE = TASKS };
#elif defined(LOAD_LOOPS)
enum { STRIDE = 10 * WORKERS };
#else
enum { STRIDE = 1 };
#endif

static unsigned length, tasks_run;
static int64_t start, end, worked;

const char *program_name(void) {
    return "traffic";
}

/* Lengths vary by half each way, so that the workers do not fall into step. */
static void run_task(void) {
    int64_t span = length / 2 + sim_choose(length + 1);
    worked += span;
    spend(span);
    catch_up();
    if (++tasks_run == TASKS) {
        end = own_time();
        is_counting = false;
    }
}

#ifdef LOAD_FORKS
void work(unsigned first, unsigned beyond) {
    if (beyond - first == 1) {
        run_task();
        return;
    }
    unsigned middle = first + (beyond - first) / 2;
    pool_future half;
    pool_fork(&half, pool_task_work(middle, beyond));
    work(first, middle);
    REQUIRE(pool_join(&half) == 0, "a fork fails");
}
#else
void work(unsigned first, unsigned beyond) {
    while (first++ < beyond)
        run_task();
}
#endif

static pool_task task_at(unsigned index) {
#if defined(LOAD_GROUP)
    static pool_group group;
    return pool_in_group(&group, pool_task_work(index, index + 1));
#elif defined(LOAD_LANES)
    static pool_lane lanes[4 * WORKERS];
    return pool_on_lane(&lanes[index % (4 * WORKERS)], pool_task_work(index, index + 1));
#else
    return pool_task_work(index, index + STRIDE);
#endif
}

static void hand_in(pool_executor *pool) {
    for (unsigned i = 0; i < TASKS; i += STRIDE) {
#ifdef LOAD_LOOPS
        REQUIRE(pool_for(pool, NULL, task_at(i), 1) == 0, "a loop fails");
#else
        REQUIRE(pool_execute(pool, task_at(i)) == 0, "a task is refused");
#endif
    }
}

void program_main(void) {
    pool_executor *pool = NULL;
    REQUIRE(pool_create(&pool, NULL) == 0, "pool_create fails");
    spend(TIME_TO_FALL_ASLEEP);
    catch_up();
    start = own_time();
    is_counting = true;
    hand_in(pool);
    REQUIRE(pool_await_idle(pool, POOL_FOREVER) == 0, "pool_await_idle fails");
    REQUIRE(tasks_run == TASKS, "%u of %u tasks ran", tasks_run, TASKS);
    REQUIRE(pool_destroy(pool) == 0, "pool_destroy fails");
}

int main(int argc, char **argv) {
    bool lists = argc == 3 && strcmp(argv[2], "--places") == 0;
    if (argc == 2 || lists)
        length = (unsigned)strtoul(argv[1], NULL, 10);
    if (length < 1 || length > LONGEST_TASK) {
        fprintf(stderr, "usage: %s NANOSECONDS [--places], for 1 to %d\n", argv[0], LONGEST_TASK);
        return BAD_USAGE;
    }
    run_in_parallel(argv[0]);
    if (lists)
        print_places(TASKS);
    printf("%.3f lines per task, %.3f busy\n", (double)transfers / TASKS,
        (double)worked / (double)(end - start) / WORKERS);
    return EXIT_SUCCESS;
}
