/* Every way of handing in work. */
#include "ledger.h"

#include <errno.h>
#include <sched.h>
#include <stdlib.h>

enum { BATCH = 5 };

static void execute(pool_executor *pool, struct ties ties) {
    pool_task task = new_task(ties);
    record_answer(
        &task, below(4) ? pool_execute(pool, task) : pool_try_execute(pool, task, moment()));
}

static size_t fill_batch(pool_task tasks[BATCH], struct ties ties) {
    size_t count = 1 + below(BATCH);
    for (size_t i = 0; i < count; i++)
        tasks[i] = new_task(ties);
    return count;
}

static void execute_all(pool_executor *pool, struct ties ties) {
    pool_task tasks[BATCH];
    size_t count = fill_batch(tasks, ties);
    size_t accepted;
    int error = pool_execute_all(pool, tasks, count, &accepted);
    CHECK((error == 0) == (accepted == count));
    for (size_t i = accepted; i < count; i++)
        record_answer(&tasks[i], error);
}

static void await_done(pool_future *future) {
    unsigned way = below(4);
    if (way == 0) {
        while (pool_get(future, 0) == ETIMEDOUT)
            sched_yield();
    } else {
        while (pool_get(future, way == 1 ? moment() : POOL_FOREVER) == ETIMEDOUT)
            CHECK(way == 1);
    }
}

void collect(struct ticket *ticket) {
    if (below(4) == 0)
        cancel(ticket);
    else if (below(3) == 0)
        share(ticket);
    await_done(&ticket->future);
    check_outcome(&ticket->future, ticket->number);
    let_go(ticket);
}

/* Collects last first, so that cancels leave holes in the middle of the queue. */
static void submit_several(pool_executor *pool, struct ties ties) {
    pool_task tasks[BATCH];
    struct ticket *tickets[BATCH];
    size_t count = fill_batch(tasks, ties);
    for (size_t i = 0; i < count; i++) {
        tickets[i] = new_ticket(&tasks[i]);
        pool_future *future = &tickets[i]->future;
        record_answer(&tasks[i],
            below(4) ? pool_submit(pool, future, tasks[i])
                     : pool_try_submit(pool, future, tasks[i], below(2) ? moment() : POOL_FOREVER));
    }
    while (count > 0)
        collect(tickets[--count]);
}

/* These calls take every task, whatever they return. */
static void invoke_batch(pool_executor *pool, struct ties ties) {
    pool_task tasks[BATCH];
    int numbers[BATCH];
    size_t count = fill_batch(tasks, ties);
    for (size_t i = 0; i < count; i++)
        numbers[i] = parcel_of(&tasks[i])->number;
    CHECK(count > 0);
    pool_future *futures = malloc(count * sizeof *futures);
    CHECK(futures);
    int64_t timeout = below(2) ? moment() : POOL_FOREVER;
    size_t winner;
    if (below(2))
        pool_invoke_all(pool, futures, tasks, count, timeout);
    else if (pool_invoke_any(pool, futures, tasks, count, timeout, &winner) == 0)
        CHECK(pool_get_state(&futures[winner]) == POOL_SUCCEEDED);
    for (size_t i = 0; i < count; i++)
        check_outcome(&futures[i], numbers[i]);
    free(futures);
}

#if defined(COMPLETIONS) || defined(HAS_ON_DONE)
static void post(pool_executor *pool, struct ties ties) {
    pool_task task = new_task(ties);
    struct ticket *ticket = new_ticket(&task);
    ticket->holders++; /* for the thread that takes it */
    if (!record_answer(&task, pool_post(pool, &ticket->future, task)))
        ticket->holders--;
    else if (below(3) == 0)
        cancel(ticket);
    let_go(ticket);
}
#endif

#ifdef TIMERS
static int schedule_somehow(pool_executor *pool, pool_future *future, pool_task task) {
    if (below(2))
        return pool_schedule(pool, future, task, moment());
    parcel_of(&task)->is_series = true;
    parcel_of(&task)->runs_left = 1 + (int)below(4);
    return below(2) ? pool_schedule_at_fixed_rate(pool, future, task, moment(), 1 + moment())
                    : pool_schedule_with_fixed_delay(pool, future, task, moment(), 1 + moment());
}

static void schedule(pool_executor *pool, struct ties ties) {
    pool_task task = new_task(ties);
    struct ticket *ticket = below(2) ? new_ticket(&task) : NULL;
    record_answer(&task, schedule_somehow(pool, ticket ? &ticket->future : NULL, task));
    if (ticket)
        collect(ticket);
}

static void schedule_far_and_cancel(pool_executor *pool, struct ties ties) {
    pool_task task = new_task(ties);
    struct ticket *ticket = new_ticket(&task);
    int64_t delay = POOL_SECONDS(3600) << below(20);
    record_answer(&task, pool_schedule(pool, &ticket->future, task, delay));
    pool_get(&ticket->future, moment());
    cancel(ticket);
    CHECK(pool_get(&ticket->future, POOL_FOREVER) == ECANCELED);
    collect(ticket);
}
#endif

void produce(pool_executor *pool, struct ties ties) {
    static void (*const ways[])(pool_executor *, struct ties) = {
        execute,
        execute_all,
        submit_several,
        submit_several,
        invoke_batch,
#if defined(COMPLETIONS) || defined(HAS_ON_DONE)
        post,
#endif
#ifdef DEPENDENCIES
        build_graph,
        build_graph,
#endif
#ifdef TIMERS
        schedule,
        schedule,
        schedule_far_and_cancel,
#endif
    };
#ifdef GROUPS
    if (below(ties.request ? 6 : 3) == 0) {
        serve_request(pool, ties);
        return;
    }
#endif
#ifdef LANES
    static void (*const on_lanes[])(pool_executor *, struct ties) = {
        use_shared_track, use_shared_track, use_own_track, stream};
    if (!ties.track && below(2) == 0) {
        on_lanes[below(COUNT(on_lanes))](pool, ties);
        return;
    }
#endif
    ways[below(COUNT(ways))](pool, ties);
}
