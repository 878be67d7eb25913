/* The functions that the pool calls. */
#include "ledger.h"

#include <errno.h>
#include <sched.h>
#include <stdlib.h>

/* Members add members. */
static void hand_in_child(const struct parcel *parent) {
    pool_task child = new_task((struct ties){.request = parent->ties.request});
    record_answer(&child, pool_execute(pool_current(), child));
}

#ifdef FORKS
int count_leaves(int depth) {
    if (depth == 0) {
        if (below(8) == 0)
            sched_yield(); /* so that thieves get a turn, even on one CPU */
        return 1;
    }
    pool_future *halves[2];
    for (int i = 0; i < 2; i++) {
        halves[i] = malloc(sizeof *halves[i]);
        CHECK(halves[i]);
        pool_fork(halves[i], pool_task_count_leaves(depth - 1));
    }
    int leaves = 0;
    for (unsigned i = 0, first = below(2); i < 2; i++) {
        pool_future *half = halves[i ^ first];
        CHECK(pool_join(half) == 0);
        leaves += half->result.count_leaves;
        free(half);
    }
    return leaves;
}

/* Only a stealing worker may wait for its own pool's tasks. */
static void divide_work(void) {
    CHECK(count_leaves(3) == 8);
    pool_task child = new_task((struct ties){0});
    struct ticket *ticket = new_ticket(&child);
    if (record_answer(&child, pool_submit(pool_current(), &ticket->future, child)))
        share(ticket);
    pool_get(&ticket->future, POOL_FOREVER);
    check_outcome(&ticket->future, ticket->number);
    let_go(ticket);
}
#else
/* The second kind of task is here for the shape of the dispatch. */
int count_leaves(int depth) {
    return 1 << depth;
}
#endif

static void behave(const struct parcel *parcel) {
    switch (below(16)) {
    case 0:
        if (pool_sleep(moment()) == ECANCELED)
            CHECK(pool_stop_requested());
        break;
    case 1:
        sched_yield();
        break;
    case 2:
    case 3:
        hand_in_child(parcel);
        break;
#ifdef FORKS
    case 4:
    case 5:
        divide_work();
        break;
#endif
    default:
        break;
    }
}

int carry(struct parcel *parcel) {
    int number = parcel->number;
    CHECK(end_of(number) == OPEN);
    check_predecessors(parcel);
    seed_thread(parcel->dice++);
#ifdef LANES
    enter_track(parcel);
#endif
    behave(parcel);
#ifdef LANES
    leave_track(parcel);
#endif
    bool fails = parcel->is_series ? --parcel->runs_left == 0 : below(8) == 0;
    CHECK(parcel->runs_left >= 0);
#ifdef GROUPS
    report_to_request(parcel, fails ? FAILED : SUCCEEDED);
#endif
    if (!parcel->is_series)
        record_end(parcel, fails ? FAILED : SUCCEEDED);
    errno = EDOM;
    return fails ? -number : number;
}

void discard(struct parcel *parcel) {
    if (parcel->dice % 8 == 0)
        hand_in_child(parcel);
#ifdef GROUPS
    report_to_request(parcel, DROPPED);
#endif
    record_end(parcel, parcel->is_series && parcel->runs_left == 0 ? SERIES_OVER : DROPPED);
}

/* Plain variables: the pool must order every hook that touches them. */
static bool is_seat_taken[MOST_WORKERS];
static bool has_terminated;

atomic_bool starts_may_fail;

int take_seat(pool_executor *pool) {
    static atomic_int starts;
    int index = pool_worker_index();
    CHECK(pool == pool_current() && !has_terminated);
    CHECK(index >= 0 && index < MOST_WORKERS && !is_seat_taken[index]);
    if (PEEK(starts_may_fail) && ADD(starts, 1) % 3 == 0)
        return -1;
    is_seat_taken[index] = true;
    return 0;
}

void leave_seat(pool_executor *pool) {
    CHECK(pool == pool_current() && is_seat_taken[pool_worker_index()]);
    sched_yield();
    is_seat_taken[pool_worker_index()] = false;
}

static void check_seats_are_free(void) {
    for (int index = 0; index < MOST_WORKERS; index++)
        CHECK(!is_seat_taken[index]);
}

void note_end(pool_executor *pool) {
    CHECK(!has_terminated && !pool_is_terminated(pool));
    check_seats_are_free();
    has_terminated = true;
}

void check_and_reset_hooks(void) {
    check_seats_are_free();
    has_terminated = false;
}
