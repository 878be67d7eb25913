/* Plays the scripts that Oracle.java has played on the JDK, and compares each line that it would
 * have written: the call's answer, the counters, and two letters for every task.
 *
 *     the task     q queued, r running, i running and asked to stop, e ended, c ran on the caller,
 *                  d dropped, h handed back, x refused
 *     its future   P pending, R running, S succeeded, F failed, C cancelled, . none */
#include "pool.h"
#include "rest.h"

#include <errno.h>
#include <inttypes.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_TASKS = 128, LINE_SIZE = 1024, WATCHDOG_SECONDS = 30 };

static struct task {
    pool_future future;
    bool has_future, fails;
    _Atomic char letter;
    atomic_bool is_released;
    sem_t nudge;
} tasks[MOST_TASKS];
static int task_count;
static pool_executor *pool;

static void require(bool condition, const char *what) {
    if (condition)
        return;
    (void)fprintf(stderr, "player: expected %s\n", what);
    exit(EXIT_FAILURE);
}

int gated(int number) {
    struct task *task = &tasks[number];
    bool is_on_worker = pool_worker_index() >= 0;
    while (is_on_worker && !task->is_released) {
        task->letter = pool_stop_requested() ? 'i' : 'r';
        sem_wait(&task->nudge);
    }
    task->letter = is_on_worker ? 'e' : 'c';
    return task->fails ? -1 : 0;
}

void forget(int number) {
    tasks[number].letter = 'd';
}

static void destroy_pool(void) {
    require(!pool || pool_is_terminated(pool), "each script to end its pool");
    pool_destroy(pool);
    while (task_count > 0)
        sem_destroy(&tasks[--task_count].nudge);
}

static int hand_in(bool has_future, int number, int priority, bool fails) {
    require(number == task_count++ && number < MOST_TASKS, "the next task's number");
    struct task *task = &tasks[number];
    *task = (struct task){.has_future = has_future, .fails = fails, .letter = 'q'};
    sem_init(&task->nudge, 0, 0);
    pool_task call = pool_task_gated(number);
    call.priority = priority;
    int error = has_future ? pool_submit(pool, &task->future, call) : pool_execute(pool, call);
    if (error)
        task->letter = 'x';
    return error;
}

static int call(const char *verb, int a, int b, int c) {
    if (strcmp(verb, "create") == 0) {
        destroy_pool();
        return pool_create(&pool, NULL);
    }
    if (strcmp(verb, "submit") == 0 || strcmp(verb, "execute") == 0)
        return hand_in(verb[0] == 's', a, b, c);
    if (strcmp(verb, "cancel") == 0)
        return pool_cancel(&tasks[a].future, b);
    if (strcmp(verb, "prestart") == 0)
        return pool_prestart(pool);
#ifdef RESIZABLE
    if (strcmp(verb, "resize") == 0)
        return pool_resize(pool, (unsigned)a, (unsigned)b);
    if (strcmp(verb, "keep_alive") == 0)
        return pool_set_keep_alive(pool, POOL_SECONDS(a));
#endif
    if (strcmp(verb, "release") == 0) {
        tasks[a].is_released = true;
        return 0;
    }
    require(strcmp(verb, "shutdown") == 0, "a known verb");
    pool_shutdown(pool);
    return 0;
}

static void shut_down_now(FILE *out) {
    pool_task pending[MOST_TASKS];
    size_t count = pool_shutdown_now(pool, pending, MOST_TASKS);
    (void)fputs("returned", out);
    for (size_t i = 0; i < count; i++) {
        tasks[pending[i].args.gated.number].letter = 'h';
        (void)fprintf(out, " %d", pending[i].args.gated.number);
    }
}

static void print_state(FILE *out) {
    static const char future_letters[] = {[POOL_PENDING] = 'P',
        [POOL_RUNNING] = 'R',
        [POOL_SUCCEEDED] = 'S',
        [POOL_FAILED] = 'F',
        [POOL_CANCELLED] = 'C'};
    const char *phase = pool_is_shutdown(pool) ? "closed" : "open";
    pool_stats stats = pool_get_stats(pool);
    (void)fprintf(out,
        "%s core=%zu max=%zu workers=%zu peak=%zu active=%zu queued=%zu completed=%" PRIu64
        " saturated=%" PRIu64,
        pool_is_terminated(pool) ? "terminated" : phase, stats.core_size, stats.max_size,
        stats.workers, stats.peak_workers, stats.active, stats.queued, stats.completed,
        stats.saturated);
    for (const struct task *task = tasks; task < tasks + task_count; task++)
        (void)fprintf(out, " %c%c", task->letter,
            task->has_future ? future_letters[pool_get_state(&task->future)] : '.');
}

/* Takes the step that begins `line`, and prints the whole line as this pool has it. */
static void take_step(const char *line, FILE *out) {
    char verb[16];
    int a, b, c;
    require(sscanf(line, "%15s %d %d %d", verb, &a, &b, &c) == 4, "a step");
    (void)fprintf(out, "%s %d %d %d: ", verb, a, b, c);
    if (strcmp(verb, "shutdown_now") == 0) {
        shut_down_now(out);
    } else {
        int error = call(verb, a, b, c);
        (void)fputs(error ? strerrorname_np(error) : "ok", out);
    }
    /* A stop request wakes no task that waits at its gate, so each is made to look again. */
    for (struct task *task = tasks; task < tasks + task_count; task++)
        sem_post(&task->nudge);
    await_rest();
    (void)fputs(" | ", out);
    print_state(out);
    (void)fputc('\n', out);
}

int main(int argc, char **argv) {
    FILE *scripts = argc == 2 ? fopen(argv[1], "r") : NULL;
    require(scripts, "a file of scripts");
    int steps = 0;
    for (char theirs[LINE_SIZE]; fgets(theirs, sizeof theirs, scripts);) {
        alarm(WATCHDOG_SECONDS);
        steps++;
        char ours[LINE_SIZE];
        FILE *out = fmemopen(ours, sizeof ours, "w");
        require(out, "memory");
        take_step(theirs, out);
        (void)fclose(out);
        if (strcmp(ours, theirs) != 0) {
            (void)fprintf(stderr, "%s:%d: the pool differs from the JDK\n  JDK:  %s  pool: %s",
                argv[1], steps, theirs, ours);
            exit(EXIT_FAILURE);
        }
    }
    require(steps > 0, "at least one step");
    destroy_pool();
    (void)fclose(scripts);
    printf("jdk: %d steps agree in %s\n", steps, basename(argv[1]));
    return 0;
}
