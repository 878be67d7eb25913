/* Groups on the heap, each with futures and a lane of its own. One is freed by its continuation or
 * after a wait, unless the meddler still has it. */
#include "ledger.h"

#include <errno.h>
#include <stdlib.h>

#ifdef GROUPS
enum { PARTS = 3 };

struct request {
    pool_group group;
    struct request *parent; /* may be NULL; this one is among its holders */
    struct track track;
    pool_future parts[PARTS];
    int numbers[PARTS], part_count;
    atomic_bool has_failure, has_drop;
    bool is_closed; /* plain: the group must put every member before its closing */
    atomic_int holders;
};

static _Atomic(struct request *) offered;

static void release(struct request *request) {
    while (request && --request->holders == 0) {
        struct request *parent = request->parent;
        free(request);
        request = parent;
    }
}

void join_request(pool_task *task, struct request *request) {
    *task = pool_in_group(request ? &request->group : NULL, *task);
}

static void close_request(struct request *request, int outcome) {
    CHECK(outcome == 0 || outcome == EIO || outcome == ECANCELED);
    CHECK(outcome != EIO || PEEK(request->has_failure));
    CHECK(outcome != 0 || !PEEK(request->has_failure));
    /* Past a time limit, a batch drops tasks that never become members. */
    CHECK(outcome != 0 || !PEEK(request->has_drop) || request->group.time_limit != 0 ||
        request->parent);
    for (int i = 0; i < request->part_count; i++)
        check_outcome(&request->parts[i], request->numbers[i]);
    request->is_closed = true;
    release(request);
}

void report_to_request(const struct parcel *parcel, enum end end) {
    if (parcel->closes)
        close_request(parcel->closes, pool_group_wait(pool_current(), &parcel->closes->group, 0));
    struct request *request = parcel->ties.request;
    for (const struct request *each = request; each; each = each->parent)
        CHECK(!each->is_closed);
    if (request && end != SUCCEEDED)
        SWAP(*(end == FAILED ? &request->has_failure : &request->has_drop), true);
}

void meddle_with_request(pool_executor *pool) {
    struct request *request = atomic_exchange(&offered, NULL);
    if (request && below(2))
        pool_group_cancel(pool, &request->group, below(2));
    else if (request)
        CHECK(pool_group_wait(pool, &request->group, moment()) != EDEADLK);
    release(request);
}

static struct request *new_request(struct request *parent) {
    struct request *request = calloc(1, sizeof *request);
    CHECK(request);
    request->group.cancel_on_failure = below(2);
    request->group.time_limit = below(4) == 0 ? 4 * moment() - POOL_MICROSECONDS(20) : 0;
    request->holders = 1;
    if (parent) {
        parent->holders++;
        request->parent = parent;
        request->group.parent = &parent->group;
    }
    if (below(3) == 0) {
        request->holders++;
        release(atomic_exchange(&offered, request));
    }
    return request;
}

static void submit_parts(pool_executor *pool, struct ties ties) {
    struct request *request = ties.request;
    request->part_count = (int)below(PARTS + 1);
    for (int i = 0; i < request->part_count; i++) {
        pool_task task = new_task(ties);
        request->numbers[i] = parcel_of(&task)->number;
        record_answer(&task, pool_submit(pool, &request->parts[i], task));
    }
}

/* The continuation is a member of the outer request, if there is one. */
static void leave_to_continuation(
    pool_executor *pool, struct request *request, struct request *outer) {
    pool_task next = new_task((struct ties){.request = outer});
    parcel_of(&next)->closes = request;
    int error = pool_group_then(pool, &request->group, next);
    CHECK(error == 0 || error == EAGAIN || error == ESHUTDOWN);
    if (!record_answer(&next, error))
        close_request(request, pool_group_wait(pool, &request->group, 0));
}

void serve_request(pool_executor *pool, struct ties outer) {
    struct request *request = new_request(below(2) ? outer.request : NULL);
    struct ties ties = {.request = request};
#ifdef LANES
    if (below(2)) {
        ties.track = &request->track;
        open_track(ties.track);
    }
#endif
    produce(pool, ties);
    submit_parts(pool, ties);
    if (below(8) == 0)
        pool_group_cancel(pool, &request->group, below(2));
    if (below(4) == 0)
        close_request(request, pool_group_wait(pool, &request->group, POOL_FOREVER));
    else
        leave_to_continuation(pool, request, outer.request);
}
#endif
