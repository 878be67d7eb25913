/* The scenarios: up to eight threads, each with a few moves, and then the end of the pool. */
#include "ledger.h"

#include <string.h>

enum { MAX_CLIENTS = 8, MAX_MOVES = 7 };

typedef struct scenario {
    const char *name;
    unsigned weight; /* 0 if it does not apply to this pool */
    unsigned deeds;
    move *scripts[MAX_CLIENTS][MAX_MOVES];
} scenario;

/* Any way to hand in one job. */
static void give(void) {
    static move *const moves[] = {execute, submit, submit, try_submit, post, schedule};
    moves[sim_choose(COUNT(moves))]();
}

static void on_group(void) {
    static move *const moves[] = {await_group, await_group, cancel_group, follow_group};
    moves[sim_choose(COUNT(moves))]();
}

static void on_lane(void) {
    static move *const moves[] = {
        post_to_lane, post_to_lane, take_from_lane, take_from_lane, await_lane, close_lane};
    moves[sim_choose(COUNT(moves))]();
}

static void improvise(void) {
    static move *const moves[] = {give, give, give, give, submit_and_get, start_series, execute_all,
        invoke, invoke_all, invoke_any, get, cancel, cancel, take, await_idle, await_termination,
        pause_a_beat, pause_a_beat, resize, set_keep_alive, prestart, read_stats, stop};
    if (GROUPS && sim_one_in(5))
        on_group();
    else if (LANES && sim_one_in(5))
        on_lane();
    else if (DEPENDENCIES && sim_one_in(5))
        submit_after();
    else if (LOOPS && sim_one_in(5))
        run_loop();
    else
        moves[sim_choose(COUNT(moves))]();
}

/* What upsets the jobs of others. */
static void disturb(void) {
    static move *const moves[] = {cancel, cancel, resize, stop, shut_down_now, pause_a_beat};
    moves[sim_choose(COUNT(moves))]();
}

static void poll_stats(void) {
    for (int i = 0; i < 4; i++)
        read_stats();
}

static void fill_queue(void) {
    for (int i = 0; i < 4 && !ledger.is_being_destroyed; i++)
        submit();
}

static void give_any_timer(void) {
    (sim_one_in(3) ? start_series : schedule)();
}

/* Returns as the worker that ran the last job is about to retire. No other can start. */
static void await_retirement_in_famine(void) {
    sim_set_famine(true);
    if (KEEP_ALIVE > 0)
        pause_a_beat();
}

static void submit_and_await_idle(void) {
    for (int i = 0; i < 3 && !ledger.is_being_destroyed; i++) {
        submit();
        if (!ledger.is_being_destroyed)
            await_idle();
    }
}

static const scenario scenarios[] = {
    {"submit against shutdown", true, NAPS, {{give, give, get}, {give}, {stop, await_termination}}},
    {"submit against parking", true, NAPS, {{submit_and_get, give, give}, {give, give, get}}},
    {"submit against retirement", true, RETURNS,
        {{give, pause_a_beat, give, pause_a_beat, give}, {pause_a_beat, give, await_idle}}},
    {"submit against the last worker there can be", 2 * (CORE_TIMEOUT || CORE_WITH(CPUS) == 0),
        RETURNS, {{submit_and_get, await_retirement_in_famine, DELAY_QUEUE ? schedule : give}}},
    {"a lone loop of submit and get", GROWS_FIRST, RETURNS,
        {{submit_and_get, submit_and_get, submit_and_get, submit_and_get}}},
    {"a burst at sleeping workers", true, NAPS, {{prestart, execute_all, give}, {give, give}}},
    {"cancel against start", true, NAPS | FAILS,
        {{submit, submit, submit, cancel, get}, {submit, cancel, cancel}, {get, get}}},
    {"submitters against a full pool", CAN_FILL, NAPS,
        {{give, give, give, give}, {try_submit, try_submit, cancel},
            {give, try_submit, improvise}}},
    {"submitters against a late pool", 8 * (MAX_WAIT > 0), NAPS,
        {{fill_queue, fill_queue, pause_a_beat, cancel, give}, {pause_a_beat, give, give},
            {pause_a_beat, give, disturb}}},
    {"idleness against children", true, HANDS_IN | NAPS,
        {{give, await_idle, give}, {give, pause_a_beat, await_idle}}},
    {"idleness against an end", true, RETURNS,
        {{prestart, submit_and_await_idle, submit_and_await_idle, submit_and_await_idle}}},
    {"idleness against a drop", true, NAPS,
        {{fill_queue, cancel, cancel, cancel, cancel}, {pause_a_beat, await_idle, await_idle}}},
    {"batches against everything", true, NAPS | FAILS,
        {{invoke_any, invoke_all}, {improvise, improvise}}},
    {"takers against posts", COMPLETIONS, NAPS,
        {{post, post, take, cancel, stop}, {take, post, take, take}, {take, take}}},
    {"resize against growth", RESIZABLE, NAPS,
        {{give, give, give, give}, {resize, give, resize}, {improvise, resize}}},
    {"an earlier timer against the leader", TIMERS, NAPS,
        {{schedule, schedule, cancel}, {schedule, pause_a_beat, schedule}}},
    {"an earlier timer beside a second sleeper", TIMERS, RETURNS,
        {{prestart, schedule_far_ahead, pause_a_beat, schedule_far_ahead, await_idle}}},
    {"a series against its end", TIMERS, NAPS | FAILS,
        {{start_series, schedule, get}, {pause_a_beat, cancel, improvise}, {pause_a_beat, stop}}},
    {"timers against tasks", 3 * TIMERS, NAPS,
        {{give_any_timer, execute, give_any_timer, execute},
            {execute, pause_a_beat, give, disturb}}},
    {"timers on a lane", 3 * TIMERS *LANES, ON_LANES | NAPS,
        {{give_any_timer, give, give_any_timer, await_lane},
            {give, pause_a_beat, on_lane, cancel}}},
    {"pop against steal", STEALING_QUEUE, FORKS, {{prestart, submit, submit, get}}},
    {"forks against sleepers", STEALING_QUEUE, FORKS | NAPS,
        {{submit, pause_a_beat, submit}, {submit, improvise}}},
    {"anything, from outside", true, NAPS | FAILS,
        {{give, improvise, improvise, improvise, improvise},
            {improvise, improvise, improvise, improvise}, {improvise, improvise, improvise}}},
    {"anything, from inside too", true,
        NAPS | FAILS | HANDS_IN | FORKS | LOOPS_TOO *LOOPS | SHUTS_DOWN,
        {{give, improvise, improvise, improvise}, {give, improvise, improvise}}},
    {"tasks and hooks that hand in", true, NAPS | HANDS_IN | FORKS,
        {{give, improvise, pause_a_beat, give}, {give, improvise, improvise}}},
    {"a crowd at the lock", true, RETURNS,
        {{poll_stats, give, poll_stats}, {poll_stats, poll_stats}, {poll_stats, poll_stats}}},
    {"a free worker beside a starting one", THREADS_FIRST &&CAN_FILL, RETURNS,
        {{submit_and_get, execute, execute, try_briefly}}},
    {"a lower limit against a start", 2 * RESIZABLE, NAPS,
        {{execute_plain, execute}, {execute, shrink}}},
    {"cancels in the middle of a queue", BOUNDED_QUEUE || UNBOUNDED_QUEUE, NAPS,
        {{fill_queue, cancel, fill_queue, cancel, cancel}, {submit, cancel, submit, cancel}}},
    {"work after a flood", (UNBOUNDED_QUEUE || STEALING_QUEUE) && CORE_WITH(CPUS) > 2, NAPS | FORKS,
        {{prestart, flood, submit_and_get, give, await_idle, give, improvise}}},
    {"a fork against a worker that falls asleep", 3 * STEALING_QUEUE, FORKS_LEAVES | NAPS,
        {{submit_and_get, submit_and_get, submit_and_get}}},
    {"a join against its thief's next task", 3 * STEALING_QUEUE, FORKS_LEAVES, {{fill_queue}}},
    {"an outsider against a relay", STEALING_QUEUE &&MAX_WITH(CPUS) == 1, RELAYS,
        {{submit, submit}}},

    {"tasks that wait for tasks", 4, WAITS_INSIDE | HANDS_IN | NAPS,
        {{submit, submit, execute, execute}, {execute, submit, submit}}},
    {"tasks that wait, against everything", 3, WAITS_INSIDE | HANDS_IN | FAILS,
        {{give, give, give, give}, {give, give, disturb}, {improvise, improvise}}},
    {"tasks that post and take", 3 * COMPLETIONS, WAITS_INSIDE | HANDS_IN | POSTS,
        {{submit, submit, execute, execute}, {execute, submit, submit}}},
    {"tasks that wait on their own lane", 4 * LANES, WAITS_INSIDE | HANDS_IN | ON_LANES,
        {{submit, submit, execute, execute}, {execute, submit, cancel}}},
    {"members that add members after a shutdown", 2 * GROUPS, IN_GROUPS | HANDS_IN,
        {{give, give, give, shut_down, await_group}, {give, stop}}},

    {"a crowd of submitters", true, NAPS,
        {{give, give}, {give, give}, {give, give}, {give, get}, {execute}, {execute},
            {submit_and_get}, {execute_all}}},
    {"a crowd against shutdown", true, NAPS | HANDS_IN,
        {{give, give}, {give, get}, {give}, {execute_all}, {stop}, {stop, await_termination},
            {await_termination}}},
    {"a crowd against a full pool", CAN_FILL, NAPS,
        {{fill_pool, give}, {execute, execute}, {submit, cancel}, {submit}, {try_submit},
            {try_submit, try_submit}, {pause_a_beat, disturb}}},
    {"a crowd that waits and cancels", true, NAPS | FAILS,
        {{submit, submit, submit, cancel}, {submit, get}, {submit, cancel}, {get, get},
            {get, cancel}, {await_idle}, {give, await_idle}}},
    {"anything, from a crowd", true, NAPS | FAILS | HANDS_IN | FORKS,
        {{give, improvise}, {give, improvise}, {give, improvise}, {improvise, improvise},
            {improvise, improvise}, {improvise, improvise}}},

    {"a request that its continuation frees", 4 * GROUPS, IN_GROUPS | NAPS | FAILS | HANDS_IN,
        {{give, give, follow_group, follow_group}, {give, disturb, on_group}}},
    {"a group against its cancellation", 4 * GROUPS, IN_GROUPS | NAPS | FAILS,
        {{give, give, give, give, await_group}, {give, cancel_group, give}, {on_group, on_group}}},
    {"members against a full pool", 3 * GROUPS *CAN_FILL, IN_GROUPS | NAPS,
        {{fill_pool, execute}, {fill_pool, try_submit}, {fill_pool, submit, cancel_group}}},
    {"a cancel that lets the continuation go", 2 * GROUPS, IN_GROUPS | NAPS,
        {{give, give, give, follow_group, cancel_group}}},
    {"a continuation behind a stranger", 3 * GROUPS, IN_GROUPS | NAPS,
        {{submit, execute_nap, execute_nap, follow_group}}},
    {"members with no future, one after another", 3 * GROUPS, IN_GROUPS | NAPS,
        {{execute_all, execute_all, execute, follow_group, await_group}, {on_group, await_group}}},
    {"groups against everything", 3 * GROUPS, IN_GROUPS | NAPS | FAILS | HANDS_IN | FORKS,
        {{give, start_series, on_group, on_group}, {give, improvise, on_group},
            {improvise, disturb}}},
    {"a crowd in a group", 2 * GROUPS, IN_GROUPS | NAPS | FAILS,
        {{give, give}, {give, await_group}, {give, await_group}, {execute_all, on_group},
            {give, cancel_group}, {on_group, on_group}}},

    {"a time limit behind a lane", 3 * GROUPS *LANES, IN_GROUPS | ON_LANES | NAPS,
        {{prestart, fill_lane, sim_settle, execute, sim_settle, submit_and_get}}},
    {"a lane's turns", 4 * LANES, ON_LANES | NAPS | HANDS_IN,
        {{give, give, give, await_lane}, {give, give, disturb, await_lane}}},
    {"submitters against a full lane", 3 * LANES, ON_LANES | NAPS,
        {{give, give, give, give}, {give, try_submit, give}, {give, cancel, on_lane, improvise}}},
    {"shutdown_now against a take, beside a lane", 2 * LANES, RETURNS,
        {{prestart, fill_lane, execute_plain, execute_plain, shut_down_now}}},
    {"a stream through a lane", 4 * LANES, ON_LANES | POSTS | NAPS | FAILS,
        {{post_to_lane, post_to_lane, post_to_lane, close_lane, take_from_lane},
            {take_from_lane, take_from_lane, take_from_lane, await_lane},
            {on_lane, disturb, take_from_lane}}},
    {"a backlog of posts against its takers", 4 * LANES, POSTS | BACKLOGS | NAPS | FAILS,
        {{post_many, take_from_lane, take_from_lane, post_many, close_lane, take_from_lane,
             await_lane},
            {pause_a_beat, take_from_lane, get, take_from_lane}}},
    {"a backlog of posts against everything", 6 * LANES, POSTS | BACKLOGS | NAPS | HANDS_IN,
        {{post_many, improvise, post_many, disturb, await_lane},
            {pause_a_beat, give, improvise, give, improvise}}},
    {"a crowd on a lane", 2 * LANES, ON_LANES | NAPS,
        {{give, give}, {give, give}, {give, await_lane}, {try_submit, cancel}, {give, on_lane},
            {on_lane, on_lane}}},

    {"a graph against its ends", 5 * DEPENDENCIES, NAPS | FAILS,
        {{submit, submit_after, submit_after, submit_after, get},
            {submit_after, get, submit_after, get}, {get, cancel, get, cancel}}},
    {"a graph against shutdown", 4 * DEPENDENCIES, NAPS | FAILS,
        {{submit, submit_after, submit_after, submit_after}, {submit_after, submit_after, get},
            {get, disturb, stop}}},
    {"a wait that gives up, against a cancel", 6 * DEPENDENCIES *SIZE_IS_FIXED,
        WAITS_INSIDE | BRANCHES | HANDS_IN, {{cancel_a_branch}}},
    {"graphs against everything", 5 * DEPENDENCIES, NAPS | FAILS | HANDS_IN,
        {{give, submit_after, improvise, submit_after, improvise},
            {get_end_of_chain, improvise, submit_after}, {submit_after, disturb, improvise}}},

    {"loops back to back", 4 * LOOPS, RETURNS,
        {{prestart, run_loop, run_loop, run_loop, run_loop}}},
    {"loops against tasks and each other", 3 * LOOPS, NAPS | FAILS,
        {{run_loop, run_loop, give}, {give, run_loop, disturb}}},
    {"loops against one spinning worker", 2 * LOOPS, LOOPS_TOO | NAPS,
        {{prestart, submit_and_get, run_loop}}},
    {"a loop against a request to stop", 2 * LOOPS, LOOPS_TOO | NAPS,
        {{submit, submit, pause_a_beat, cancel, cancel}}},
    {"loops inside tasks and loops", 4 * LOOPS, LOOPS_TOO | NAPS | FAILS | FORKS | SHUTS_DOWN,
        {{submit, run_loop, submit}, {submit, disturb}}},
    {"a crowd of loops", LOOPS, NAPS,
        {{run_loop}, {run_loop}, {run_loop}, {give, run_loop}, {give, disturb}}},
};

/* Nothing else would advance the clock for the others. */
static const scenario by_hand = {"a clock that moves by hand", true, NAPS | FAILS | HANDS_IN,
    {{give_any_timer, give, advance, give_any_timer, advance, cancel, advance}}};

static const scenario *choose_scenario(void) {
    const scenario *chosen = NULL;
    unsigned total = 0;
    for (const scenario *each = scenarios; each < scenarios + COUNT(scenarios); each++)
        if (each->weight > 0 && sim_choose(total += each->weight) < each->weight)
            chosen = each;
    return MANUAL_CLOCK ? &by_hand : chosen;
}

static const scenario *current;

const char *program_name(void) {
    return current ? current->name : "no scenario";
}

static void *play(void *script) {
    move **moves = script;
    for (int i = 0; i < MAX_MOVES && moves[i] && !ledger.is_being_destroyed; i++) {
        sim_compare_notes();
        moves[i]();
        sim_compare_notes();
    }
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
    static move *const endings[] = {
        read_stats, stop, await_idle, sim_settle, check_retirement, check_room};
    int clients[MAX_CLIENTS];
    int count = 0;
    for (; count < MAX_CLIENTS && current->scripts[count][0]; count++)
        clients[count] = sim_spawn(play, (void *)current->scripts[count]);
    /* Calls that are blocked in the pool may overlap its destruction. */
    if (!MANUAL_CLOCK && sim_one_in(8)) {
        sim_settle();
        destroy();
    }
    while (count > 0)
        sim_join(clients[--count]);
    if (ledger.pool) {
        if (!MANUAL_CLOCK)
            endings[sim_choose(COUNT(endings))]();
        destroy();
    }
}

void program_main(void) {
    current = choose_scenario();
    memset(&ledger, 0, sizeof ledger);
    ledger.deeds = current->deeds;
    ledger.largest_max = MAX_WITH(CPUS);
    ledger.largest_core = CORE_WITH(CPUS);
    if (GROUPS)
        open_groups();
    if (LANES)
        open_lanes();
    choose_range();

    pool_executor *pool = NULL;
    int error = pool_create(&pool, NULL);
    if (error) {
        REQUIRE(sim_has_faulted() && sim_unjoined_workers() == 0, "pool_create gives %d", error);
    } else {
        ledger.pool = pool;
        run_clients_and_destroy();
    }
    check_every_end();
    end_all_leases();
}
