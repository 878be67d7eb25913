/* Plays rounds. In each, a new pool faces many producers and a meddler, is ended in one of several
 * ways, and is audited.
 *
 *     PROGRAM NAME FIRST_SEED ROUNDS */
#include "ledger.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { CALLS_EACH = 24, WATCHDOG_SECONDS = 60 };

/* A shutdown wakes everyone, and so hides a lost wake-up. A calm round has none until all is done.
 */
enum ending { CALM, SHUTDOWN, SHUTDOWN_NOW, BOTH, ENDINGS };

static const char *name;
static unsigned round_seed;
static pool_executor *pool;
static atomic_bool producers_are_done;

void fail(const char *file, int line, const char *condition) {
    /* NOLINTNEXTLINE(bugprone-signal-handler): the process is lost anyway, and the seed matters */
    dprintf(STDERR_FILENO, "%s:%d: ledger %s, seed %u: failed: %s\n", file, line, name, round_seed,
        condition);
    abort();
}

static void bark(int signal_number) {
    (void)signal_number;
    fail(__FILE__, __LINE__, "the round ends before the watchdog");
}

static void run_producer(void) {
    for (int call = 0; call < CALLS_EACH && !pool_is_shutdown(pool); call++)
        produce(pool, (struct ties){0});
    produce(pool, (struct ties){0});
}

static void resize(void) {
#ifdef RESIZABLE
    unsigned max_size = 1 + below(MOST_WORKERS);
    int error = below(4) ? pool_resize(pool, below(max_size + 1), max_size)
                         : pool_set_keep_alive(pool, 1 + moment());
    CHECK(error == 0 || error == ESHUTDOWN);
#endif
}

static void meddle_with_what_is_shared(void) {
    cancel_shared();
#ifdef GROUPS
    meddle_with_request(pool);
#endif
#ifdef LANES
    meddle_with_tracks(pool);
#endif
}

static void run_meddler(void) {
    while (!producers_are_done) {
        meddle_with_what_is_shared();
        resize();
        if (below(16) == 0)
            pool_prestart(pool);
        if (below(16) == 0)
            pool_await_idle(pool, moment());
        CHECK(pool_get_stats(pool).workers <= MOST_WORKERS);
        pool_sleep(moment());
    }
    cancel_shared();
}

static void run_taker(void) {
#ifdef COMPLETIONS
    pool_future *done;
    for (int error;
         (error = pool_take(pool, &done, below(2) ? moment() : POOL_FOREVER)) != ESHUTDOWN;) {
        if (error != ETIMEDOUT)
            settle_post((struct ticket *)done);
    }
#endif
}

/* Every producer makes at least one task a call, so the count is sure to be reached. */
static void await_midway(void) {
    int enough = (int)below(PRODUCERS * CALLS_EACH);
    while (tasks_made() < enough && !pool_is_shutdown(pool))
        pool_sleep(moment());
}

static void run_closer(void) {
    await_midway();
    pool_shutdown(pool);
}

static void run_stopper(void) {
    await_midway();
    pool_task pending[4];
    size_t room = below(COUNT(pending) + 1);
    size_t count = pool_shutdown_now(pool, pending, room);
    for (size_t i = 0; i < count && i < room; i++)
        record_end(parcel_of(&pending[i]), HANDED_BACK);
}

struct actor {
    void (*role)(void);
    unsigned seed;
    pthread_t thread;
};

static void *act(void *argument) {
    const struct actor *actor = argument;
    seed_thread(actor->seed);
    actor->role();
    return NULL;
}

static void start(struct actor *actor, void (*role)(void)) {
    *actor = (struct actor){.role = role, .seed = below(1U << 30)};
    CHECK(pthread_create(&actor->thread, NULL, act, actor) == 0);
}

static void join(const struct actor *actor) {
    CHECK(pthread_join(actor->thread, NULL) == 0);
}

static void play_round(long totals[ENDS]) {
    enum ending ending = round_seed % ENDINGS;
    seed_thread(round_seed);
    starts_may_fail = below(3) == 0;
    CHECK(pool_create(&pool, NULL) == 0);
#ifdef LANES
    reset_shared_tracks();
#endif

    struct actor meddler;
    struct actor taker;
    struct actor racers[PRODUCERS + 2];
    size_t count = 0;
    producers_are_done = false;
    start(&meddler, run_meddler);
    start(&taker, run_taker);
    if (ending == SHUTDOWN || ending == BOTH)
        start(&racers[count++], run_closer);
    if (ending == SHUTDOWN_NOW || ending == BOTH)
        start(&racers[count++], run_stopper);
    for (int i = 0; i < PRODUCERS; i++)
        start(&racers[count++], run_producer);
    while (count > 0)
        join(&racers[--count]);
    producers_are_done = true;
    join(&meddler);

    CHECK(pool_await_idle(pool, POOL_FOREVER) == 0);
    pool_shutdown(pool);
    CHECK(pool_await_termination(pool, POOL_FOREVER) == 0);
    join(&taker);
    meddle_with_what_is_shared();
    pool_stats stats = pool_get_stats(pool);
    CHECK(pool_destroy(pool) == 0);
    audit(stats, totals);
    check_and_reset_hooks();
}

int main(int argc, char **argv) {
    CHECK(argc == 4);
    name = argv[1];
    round_seed = (unsigned)strtoul(argv[2], NULL, 10);
    CHECK(signal(SIGALRM, bark) != SIG_ERR);
    long totals[ENDS] = {0};
    for (long rounds = strtol(argv[3], NULL, 10); rounds > 0; rounds--, round_seed++) {
        alarm(WATCHDOG_SECONDS);
        play_round(totals);
    }
    CHECK(totals[SUCCEEDED] > 0 && totals[DROPPED] > 0 && totals[REFUSED] > 0);
    printf("ledger %s: %ld ran, %ld dropped, %ld handed back, %ld refused\n", name,
        totals[SUCCEEDED] + totals[FAILED],
        totals[DROPPED] + totals[SERIES_OVER] + totals[POST_CANCELLED], totals[HANDED_BACK],
        totals[REFUSED]);
    return 0;
}
