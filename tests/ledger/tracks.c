/* Lanes: some that all producers share, and some on the heap, freed as soon as they may be. */
#include "ledger.h"

#include <errno.h>
#include <stdlib.h>

#ifdef LANES
enum { STREAM_LENGTH = 5 };

static struct track shared[3];
static atomic_int senders;

void open_track(struct track *track) {
    *track = (struct track){.lane = {.width = below(3), .capacity = below(4)}};
}

void reset_shared_tracks(void) {
    for (size_t i = 0; i < COUNT(shared); i++)
        open_track(&shared[i]);
    senders = 0;
}

void meddle_with_tracks(pool_executor *pool) {
    if (below(200) == 0)
        pool_lane_close(pool, &shared[0].lane);
    if (below(8) == 0)
        CHECK(pool_lane_await_idle(pool, &shared[below(COUNT(shared))].lane, moment()) != EDEADLK);
}

/* Only producers put tasks on lanes, each in the order of their numbers. */
void join_track(pool_task *task, struct track *track) {
    static _Thread_local int sender = -1;
    if (!track)
        return;
    if (sender < 0)
        sender = ADD(senders, 1);
    parcel_of(task)->sender = sender;
    *task = pool_on_lane(&track->lane, *task);
}

void enter_track(const struct parcel *parcel) {
    struct track *track = parcel->ties.track;
    if (!track)
        return;
    unsigned width = track->lane.width ? track->lane.width : 1;
    CHECK(ADD(track->running, 1) < width);
    CHECK(pool_worker_index() >= 0);
    if (width == 1 && !parcel->after[0]) { /* a dependent joins later */
        CHECK(track->latest[parcel->sender] < parcel->number);
        track->latest[parcel->sender] = parcel->number;
    }
}

void leave_track(const struct parcel *parcel) {
    if (parcel->ties.track)
        ADD(parcel->ties.track->running, -1U);
}

void use_shared_track(pool_executor *pool, struct ties ties) {
    ties.track = &shared[below(COUNT(shared))];
    produce(pool, ties);
}

static struct track *new_track(void) {
    struct track *track = malloc(sizeof *track);
    CHECK(track);
    open_track(track);
    return track;
}

void use_own_track(pool_executor *pool, struct ties ties) {
    ties.track = new_track();
    produce(pool, ties);
    produce(pool, ties);
    CHECK(pool_lane_await_idle(pool, &ties.track->lane, POOL_FOREVER) == 0);
    free(ties.track);
}

static void take_post(pool_executor *pool, pool_lane *lane, struct ticket *expected) {
    pool_future *done;
    int error = pool_lane_take(pool, lane, &done, moment());
    if (error == ETIMEDOUT)
        error = pool_lane_take(pool, lane, &done, POOL_FOREVER);
    CHECK(error == 0 && done == &expected->future);
    settle_post(expected);
}

void stream(pool_executor *pool, struct ties ties) {
    ties.track = new_track();
    pool_lane *lane = &ties.track->lane;
    struct ticket *posts[STREAM_LENGTH];
    size_t posted = 0;
    size_t taken = 0;
    for (int i = 0; i < STREAM_LENGTH; i++) {
        pool_task task = new_task(ties);
        struct ticket *ticket = new_ticket(&task);
        if (!record_answer(&task, pool_lane_post(pool, lane, &ticket->future, task, moment()))) {
            let_go(ticket);
            continue;
        }
        posts[posted++] = ticket;
        CHECK(lane->capacity == 0 || posted - taken <= lane->capacity);
        if (below(6) == 0)
            cancel(ticket);
        else if (below(4) == 0)
            share(ticket);
        if (below(2))
            take_post(pool, lane, posts[taken++]);
    }
    pool_lane_close(pool, lane);
    while (taken < posted)
        take_post(pool, lane, posts[taken++]);
    CHECK(pool_lane_take(pool, lane, &(pool_future *){NULL}, POOL_FOREVER) == ESHUTDOWN);
    CHECK(pool_lane_await_idle(pool, lane, 0) == 0);
    free(ties.track);
}
#endif
