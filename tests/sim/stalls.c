/* Tasks that wait for tasks of their own pool. A wait that hangs shows as a deadlock. */
#include "ledger.h"

/* So that no tasks wait in a circle, there is one lane, and only a job from outside that is no
 * member waits for a group or for jobs on that lane. */
static bool may_wait_for_others(const job *waiter) {
    return !waiter->parent && !waiter->group;
}

bool may_join_lane(const job *subject) {
    return !(ledger.deeds & WAITS_INSIDE) || !subject->parent ||
        may_wait_for_others(subject->parent);
}

static bool is_inside(const lane *own) {
    EACH_JOB(each) {
        if (each->stage == INSIDE && each->thread == sim_self() && own && each->lane == own)
            return true;
    }
    return false;
}

/* Whether a wait by this thread may drop what it needs on the lane, which may be NULL. */
bool may_give_up(const lane *awaited) {
    return (ledger.deeds & WAITS_INSIDE) && me()->depth > 0 &&
        (SIZE_IS_FIXED || is_inside(awaited));
}

static void schedule_and_get(void) {
    job *timer = &ledger.jobs[ledger.job_count];
    if (!has_room_for_jobs())
        return;
    schedule();
    if (timer->future)
        get_job(timer, POOL_FOREVER);
}

/* No one else takes, and each task takes as many as it posts. */
static void post_and_take(void) {
    if (!has_room_for_jobs())
        return;
    job *subject = new_job(NAPS);
    offer(subject, POST, POOL_FOREVER);
    if (subject->status == REFUSED)
        return;
    pool_future *done = NULL;
    call outer = begin_call((call){.kind = IN_TAKE});
    REQUIRE(pool_take(the_pool(), &done, POOL_FOREVER) == 0, "a task cannot take a post");
    end_call(outer);
    receive(done, false);
}

void wait_inside(void) {
    static move *const moves[] = {submit_and_get, schedule_and_get, invoke_all, invoke_any};
    bool is_free = may_wait_for_others(me()->job) && me()->depth == 1;
    if (ledger.deeds & POSTS) {
        post_and_take();
    } else if (ledger.deeds & BRANCHES) {
        get_end_of_branches();
    } else if (GROUPS && is_free && sim_one_in(2)) {
        execute();
        await_group();
    } else if (LANES && is_free && !me()->job->lane && sim_one_in(3)) {
        execute();
        await_lane();
    } else {
        moves[sim_choose(COUNT(moves))]();
    }
}

/* Whether the one is the other, or is followed by a task that holds up the other. */
static bool holds_up(const group *one, const group *other) {
    return one && (one == other || (one->next && holds_up(one->next->group, other)));
}

static bool is_needed(const job *subject, const call *wait) {
    EACH_JOB(later) {
        for (size_t i = 0; i < MAX_EDGES && later->id > subject->id; i++) {
            const job *edge = later->after[i];
            bool leads_there =
                edge && (edge == subject || (edge->lane && edge->lane == subject->lane));
            if (leads_there && is_needed(later, wait))
                return true;
        }
    }
    if (wait->kind == IN_GROUP_WAIT)
        return holds_up(subject->group, wait->group) || subject->follows || subject->lane;
    if (wait->kind == IN_TAKE)
        return subject->is_post;
    if (wait->kind == IN_LANE_AWAIT)
        return subject->lane == wait->lane;
    for (const job *each = wait->job; each < wait->job + wait->count; each++)
        if (each == subject || (each->lane && each->lane == subject->lane))
            return true;
    return false;
}

/* Whether the job is starting inside a wait, which must then need it. */
bool is_run_by_a_waiter(const job *subject) {
    const call *wait = &me()->call;
    if (wait->kind != IN_GET && wait->kind != IN_GROUP_WAIT && wait->kind != IN_LANE_AWAIT &&
        wait->kind != IN_INVOKE_ALL && wait->kind != IN_INVOKE_ANY && wait->kind != IN_TAKE)
        return false;
    REQUIRE(is_needed(subject, wait), "a wait runs job %d, which it does not need", subject->id);
    return me()->depth > 0 && !SIZE_IS_FIXED;
}
