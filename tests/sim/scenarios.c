/* The scenarios: a few threads, each with a few moves, and then the end of the pool. */
#include "ledger.h"

#include <string.h>

enum { MAX_CLIENTS = 3, MAX_MOVES = 5 };

typedef struct scenario {
    const char *name;
    bool applies;
    unsigned deeds;
    move *scripts[MAX_CLIENTS][MAX_MOVES];
} scenario;

/* Any way to hand in one job. */
static void give(void) {
    static move *const moves[] = {execute, submit, submit, try_submit, post, schedule};
    moves[sim_choose(COUNT(moves))]();
}

static void stop(void) {
    (sim_one_in(2) ? shut_down : shut_down_now)();
}

static void improvise(void) {
    static move *const moves[] = {give, give, give, give, submit_and_get, start_series, execute_all,
        invoke_all, invoke_any, get, cancel, cancel, take, await_idle, await_termination,
        pause_a_beat, pause_a_beat, resize, set_keep_alive, prestart, read_stats, stop};
    moves[sim_choose(COUNT(moves))]();
}

static const scenario scenarios[] = {
    {"submit against shutdown", true, NAPS, {{give, give, get}, {give}, {stop, await_termination}}},
    {"submit against parking", true, NAPS, {{submit_and_get, give, give}, {give, give, get}}},
    {"submit against retirement", true, RETURNS,
        {{give, pause_a_beat, give, pause_a_beat, give}, {pause_a_beat, give, await_idle}}},
    {"a lone loop of submit and get", GROWS_FIRST, RETURNS,
        {{submit_and_get, submit_and_get, submit_and_get, submit_and_get}}},
    {"a burst at sleeping workers", true, NAPS, {{prestart, execute_all, give}, {give, give}}},
    {"cancel against start", true, NAPS | FAILS,
        {{submit, submit, submit, cancel, get}, {submit, cancel, cancel}, {get, get}}},
    {"submitters against a full pool", CAN_FILL, NAPS,
        {{give, give, give, give}, {try_submit, try_submit, cancel},
            {give, try_submit, improvise}}},
    {"idleness against children", true, HANDS_IN | NAPS,
        {{give, await_idle, give}, {give, pause_a_beat, await_idle}}},
    {"batches against everything", true, NAPS | FAILS,
        {{invoke_any, invoke_all}, {improvise, improvise}}},
    {"takers against posts", COMPLETIONS, NAPS,
        {{post, post, take, cancel, stop}, {take, post, take, take}, {take, take}}},
    {"resize against growth", RESIZABLE, NAPS,
        {{give, give, give, give}, {resize, give, resize}, {improvise, resize}}},
    {"an earlier timer against the leader", DELAY_QUEUE, NAPS,
        {{schedule, schedule, cancel}, {schedule, pause_a_beat, schedule}}},
    {"a series against its end", DELAY_QUEUE, NAPS | FAILS,
        {{start_series, schedule, get}, {pause_a_beat, cancel, improvise}, {pause_a_beat, stop}}},
    {"pop against steal", STEALING_QUEUE, FORKS, {{prestart, submit, submit, get}}},
    {"forks against sleepers", STEALING_QUEUE, FORKS | NAPS,
        {{submit, pause_a_beat, submit}, {submit, improvise}}},
    {"anything, from outside", true, NAPS | FAILS,
        {{give, improvise, improvise, improvise, improvise},
            {improvise, improvise, improvise, improvise}, {improvise, improvise, improvise}}},
    {"anything, from inside too", true, NAPS | FAILS | HANDS_IN | FORKS | SHUTS_DOWN,
        {{give, improvise, improvise, improvise}, {give, improvise, improvise}}},
    {"tasks and hooks that hand in", true, NAPS | HANDS_IN | FORKS,
        {{give, improvise, pause_a_beat, give}, {give, improvise, improvise}}},
};

static const scenario *current;

const char *program_name(void) {
    return current ? current->name : "no scenario";
}

static void *play(void *script) {
    move **moves = script;
    for (int i = 0; i < MAX_MOVES && moves[i] && !ledger.is_being_destroyed; i++)
        moves[i]();
    return NULL;
}

static void destroy(void) {
    sim_note("destroys the pool");
    ledger.is_being_destroyed = true;
    ledger.shutdown = GREATER(ledger.shutdown, CALLED);
    REQUIRE(pool_destroy(ledger.pool) == 0, "pool_destroy fails");
    ledger.pool = NULL;
    REQUIRE(sim_unjoined_workers() == 0, "a worker outlives pool_destroy");
    REQUIRE(ledger.terminations == HAS_ON_TERMINATED, "on_terminated was not called");
    close_all_jobs();
}

static void run_clients_and_destroy(void) {
    static move *const endings[] = {read_stats, stop, await_idle, sim_settle, check_retirement};
    int clients[MAX_CLIENTS];
    int count = 0;
    for (; count < MAX_CLIENTS && current->scripts[count][0]; count++)
        clients[count] = sim_spawn(play, (void *)current->scripts[count]);
    /* Calls that are blocked in the pool may overlap its destruction. */
    if (sim_one_in(8)) {
        sim_settle();
        destroy();
    }
    while (count > 0)
        sim_join(clients[--count]);
    if (ledger.pool) {
        endings[sim_choose(COUNT(endings))]();
        destroy();
    }
}

void program_main(void) {
    do
        current = &scenarios[sim_choose(COUNT(scenarios))];
    while (!current->applies);
    memset(&ledger, 0, sizeof ledger);
    ledger.deeds = current->deeds;
    ledger.largest_max = MAX_WITH(CPUS);

    pool_executor *pool = NULL;
    int error = pool_create(&pool, NULL);
    if (error) {
        REQUIRE(sim_has_faulted() && sim_unjoined_workers() == 0, "pool_create gives %d", error);
    } else {
        ledger.pool = pool;
        run_clients_and_destroy();
    }
    check_every_end();
}
