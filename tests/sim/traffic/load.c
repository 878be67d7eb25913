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

enum { LANES = 4 * WORKERS, CHAINS = 4 * WORKERS, GRAPH_WIDTH = 4 * WORKERS };
enum { PRIORITIES = 8, PACE = 90 /* % of what the workers can do */ };

static bool is_paced, has_priorities, has_chains;
static pool_executor *the_pool;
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

/* In the middle of a line, as a user's may be, wherever the linker puts them. */
__attribute__((unused)) static struct {
    _Alignas(64) char before[32];
#if defined(LOAD_GROUP)
    pool_group group;
#elif defined(LOAD_LANES)
    pool_lane lanes[LANES];
#elif defined(LOAD_GRAPH)
    pool_future futures[TASKS];
#endif
} ties;

static pool_task task_at(unsigned index) {
    pool_task task = pool_task_work(index, index + STRIDE);
    if (has_priorities)
        task.priority = (int)sim_choose(PRIORITIES);
#if defined(LOAD_GROUP)
    task = pool_in_group(&ties.group, task);
#elif defined(LOAD_LANES)
    task = pool_on_lane(&ties.lanes[index % LANES], task);
#endif
    return task;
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
    for (unsigned i = first; i < beyond; i++)
        run_task();
    if (has_chains && first + CHAINS < TASKS)
        REQUIRE(pool_execute(the_pool, task_at(first + CHAINS)) == 0, "a successor is refused");
}
#endif

static void await_arrival(unsigned index) {
    int64_t early = start + (int64_t)index * length * 100 / PACE / WORKERS - own_time();
    spend(early > 0 ? early : 0);
    catch_up();
}

static void hand_in(pool_executor *pool) {
    the_pool = pool;
    for (unsigned i = 0; i < (has_chains ? CHAINS : TASKS); i += STRIDE) {
        if (is_paced)
            await_arrival(i);
#ifdef LOAD_LOOPS
        REQUIRE(pool_for(pool, NULL, task_at(i), 1) == 0, "a loop fails");
#elif defined(LOAD_GRAPH)
        /* Each task is after two neighbours in the row before. */
        pool_future *above = i < GRAPH_WIDTH ? NULL : &ties.futures[i - GRAPH_WIDTH];
        pool_future *after[] = {above, i % GRAPH_WIDTH > 0 && above ? above - 1 : NULL};
        REQUIRE(pool_submit_after(pool, &ties.futures[i], task_at(i), after, 2) == 0,
            "a task is refused");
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

static bool turn_on(const char *word) {
    static const struct {
        const char *word;
        bool *flag;
    } options[] = {{"harsh", &is_harsh}, {"paced", &is_paced}, {"priorities", &has_priorities},
        {"chains", &has_chains}, {"--places", &is_blaming}};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        if (strcmp(word, options[i].word) == 0)
            return *options[i].flag = true;
    return strcmp(word, "plain") == 0;
}

int main(int argc, char **argv) {
    length = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 0;
    bool is_valid = length >= 1 && length <= LONGEST_TASK;
    for (int i = 2; i < argc; i++)
        is_valid &= turn_on(argv[i]);
    if (!is_valid || (STRIDE > 1 && (is_paced || has_chains))) {
        fprintf(stderr,
            "usage: %s NANOSECONDS [harsh] [paced] [priorities] [chains] [--places]\n"
            "for 1 to %d ns. Forks and loops cannot be paced or chained.\n",
            argv[0], LONGEST_TASK);
        return BAD_USAGE;
    }
    run_in_parallel(argv[0]);
    if (is_blaming)
        print_places(TASKS);
    printf("%.3f lines per task, %.3f busy\n", (double)transfers / TASKS,
        (double)worked / (double)(end - start) / WORKERS);
    return EXIT_SUCCESS;
}
