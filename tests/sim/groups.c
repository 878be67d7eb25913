/* The moves on a group, and its promises. */
#include "ledger.h"

#define EACH_MEMBER(each, of) EACH_JOB(each) if ((each)->group == (of) && (each)->status != REFUSED)

void open_groups(void) {
    static const int64_t limits[] = {0, 0, 0, 0, BEAT, 2 * BEAT, 3 * BEAT, -1};
    ledger.group_count = 1 + sim_choose(MAX_TIES);
    pool_group *parent = sim_one_in(2) ? open_lease(&ledger.parent, sizeof *parent) : NULL;
    for (group *each = ledger.groups; each < ledger.groups + ledger.group_count; each++) {
        pool_group *fresh = open_lease(&each->lease, sizeof *fresh);
        fresh->parent = parent;
        each->cancels_on_failure = fresh->cancel_on_failure = sim_one_in(2);
        each->time_limit = fresh->time_limit = limits[sim_choose(COUNT(limits))];
        each->limit_not_before = each->time_limit < 0 ? 0 : SIM_NEVER;
        each->limit_by = each->limit_not_before;
        sim_note("a group has time limit %d, cancel_on_failure %d", (int)each->time_limit,
            each->cancels_on_failure);
    }
}

group *any_group(void) {
    return &ledger.groups[sim_choose(ledger.group_count)];
}

bool has_members(const group *self) {
    EACH_MEMBER(each, self) {
        if (!is_over(each))
            return true;
    }
    return false;
}

static bool has_failure(const group *self) {
    EACH_MEMBER(each, self) {
        if (is_failure(each))
            return true;
    }
    return false;
}

/* These three take NULL. The first bounds what may be so, and the others what must be. */

bool may_be_called_off(const group *self) {
    return self &&
        (self->cancel || sim_now() >= self->limit_not_before ||
            (self->cancels_on_failure && has_failure(self)));
}

bool is_called_off(const group *self) {
    return self && (self->is_seen_cancelled || sim_now() >= self->limit_by);
}

bool is_asked_to_stop(const job *subject) {
    const group *self = subject ? subject->group : NULL;
    return self &&
        (self->is_interrupted || sim_now() >= self->limit_by ||
            (subject->follows && self->is_seen_cancelled));
}

/* For a member whose future is seen done. */
void see_member_done(const job *subject) {
    group *self = subject->group;
    if (subject->outcome == POOL_FAILED && self->cancels_on_failure && !ledger.shutdown_now)
        self->is_seen_cancelled = true;
}

/* No scheduling point lies between the pool's last look and this one, but for reading the clock. */
void check_member_may_start(const job *subject) {
    const group *self = subject->group;
    /* But one does between its look at the parent and that. */
    bool races_parents_cancel = ledger.parent.memory && self->cancel == CALLED;
    REQUIRE(subject->follows || races_parents_cancel ||
            (self->time_limit > 0 ? sim_now() < self->limit_by : !is_called_off(self)),
        "job %d starts in a group that was called off", subject->id);
}

/* Whether it was a member before the event, or was added by one that was. */
static bool is_covered(job *member, unsigned event) {
    return (member->accepted_at && member->accepted_at < event) ||
        (member->is_from_member && is_covered(root_of(member->parent), event));
}

/* For a thread that the pool has told that the group was empty at some time after `since`. */
static void see_empty(const group *self, unsigned since) {
    EACH_MEMBER(each, self) {
        if (is_covered(each, since))
            close_and_read(each);
    }
}

static void check_outcome(const group *self, int outcome, unsigned since, bool was_cancelled) {
    bool may_have_drop = false;
    bool had_drop = false;
    bool had_failure = false;
    EACH_MEMBER(each, self) {
        bool never_ran = each->runs == 0 || each->period;
        may_have_drop |= never_ran && (each->status == OFFERED || is_over(each));
        /* One that is dropped as it is handed in may never have been a member. */
        had_drop |= is_covered(each, since) && each->runs == 0 && !each->is_invoked;
        had_drop |= is_covered(each, since) && each->has_seen_shutdown_now;
        had_failure |= is_covered(each, since) && is_failure(each) && !each->period;
    }
    bool may_hide_failure =
        self->cancel || ledger.shutdown_now || sim_now() >= self->limit_not_before;
    if (outcome == ECANCELED)
        REQUIRE(may_hide_failure || (may_have_drop && !had_failure), "ECANCELED for no reason");
    else if (outcome == EIO)
        REQUIRE(has_failure(self), "a group gives EIO, though no member has failed");
    else
        REQUIRE(outcome == 0 && !had_drop && !had_failure && !was_cancelled,
            "a group gives %d, and hides what went wrong", outcome);
}

static void free_request(group *self) {
    EACH_MEMBER(each, self) {
        release_future(each);
    }
    for (lane *each = ledger.lanes; each < ledger.lanes + ledger.lane_count; each++)
        if (each->owner == self)
            end_lease(&each->lease);
    end_lease(&self->lease);
}

/* Returns whether it was empty in time. */
static bool wait_for_group(group *self, int64_t timeout) {
    int64_t start = sim_now();
    unsigned began_at = ++ledger.events;
    bool was_cancelled = self->cancel == HAS_RETURNED;
    call outer = begin_call((call){.kind = IN_GROUP_WAIT, .group = self});
    int outcome = pool_group_wait(the_pool(), begin_use(&self->lease), timeout);
    end_call(outer);
    sim_note("the wait for group %d gives %d", (int)(self - ledger.groups), outcome);
    if (outcome == ETIMEDOUT) {
        check_timed_out(outcome, start, timeout);
    } else {
        see_empty(self, began_at);
        if (outcome != EDEADLK || !may_give_up(ledger.lanes))
            check_outcome(self, outcome, began_at, was_cancelled);
    }
    end_use(&self->lease);
    return outcome != ETIMEDOUT;
}

/* It has no members and no limit of its own. */
static void await_parent(void) {
    unsigned began_at = ++ledger.events;
    int outcome = pool_group_wait(ledger.pool, ledger.parent.memory, finite_timeout());
    REQUIRE(
        outcome != EIO && (outcome != ECANCELED || ledger.groups->cancel), "an outcome flows up");
    EACH_JOB(each) {
        bool was_there = each->accepted_at && each->accepted_at < began_at;
        if (outcome != ETIMEDOUT && was_there && (each->follows || each->group) &&
            !each->is_invoked)
            close_and_read(each);
    }
}

static void cancel_parent(void) {
    bool interrupt = sim_one_in(2);
    sim_note("cancels the parent, interrupt %d", interrupt);
    for (group *each = ledger.groups; each < ledger.groups + ledger.group_count; each++)
        each->cancel = GREATER(each->cancel, CALLED);
    call outer = begin_call((call){.kind = IN_GROUP_CANCEL});
    pool_group_cancel(the_pool(), ledger.parent.memory, interrupt);
    end_call(outer);
    for (group *each = ledger.groups; each < ledger.groups + ledger.group_count; each++) {
        each->cancel = HAS_RETURNED;
        each->is_seen_cancelled = true;
        each->is_interrupted |= interrupt;
    }
}

void await_group(void) {
    if (ledger.parent.memory && me()->depth == 0 && sim_one_in(3)) {
        await_parent();
        return;
    }
    group *self = any_group();
    if (!GROUPS || self->lease.is_ended)
        return;
    bool will_free = may_seal(&self->lease) && sim_one_in(2);
    if (will_free)
        seal(&self->lease);
    if (wait_for_group(self, any_timeout()) && will_free)
        free_request(self);
}

void cancel_group(void) {
    if (ledger.parent.memory && sim_one_in(2)) {
        cancel_parent();
        return;
    }
    group *self = any_group();
    if (!GROUPS || self->lease.is_ended)
        return;
    bool interrupt = sim_one_in(2);
    sim_note("cancels group %d, interrupt %d", (int)(self - ledger.groups), interrupt);
    self->cancel = GREATER(self->cancel, CALLED);
    call outer = begin_call((call){.kind = IN_GROUP_CANCEL, .group = self});
    pool_group_cancel(the_pool(), begin_use(&self->lease), interrupt);
    bool is_still_a_use = me()->call.group;
    end_call(outer);
    self->cancel = HAS_RETURNED;
    self->is_seen_cancelled = true;
    self->is_interrupted |= interrupt;
    if (is_still_a_use)
        end_use(&self->lease);
}

/* A cancel that drops a member has found the group alive. From then on `next` may free it. */
void see_member_dropped(const job *subject) {
    call *current = &me()->call;
    if (current->kind == IN_GROUP_CANCEL && current->group == subject->group &&
        subject->group->next) {
        current->group = NULL;
        end_use(&subject->group->lease);
    }
}

/* The call does not count as a use, since `next` may free the group before it returns. */
void follow_group(void) {
    group *self = any_group();
    if (!GROUPS || !may_seal(&self->lease) || !has_room_for_jobs())
        return;
    seal(&self->lease);
    job *next = self->next = new_job(ledger.deeds & (FAILS | NAPS | HANDS_IN));
    next->follows = self;
    if (self > ledger.groups) /* in one direction, so that there is no circle */
        join_group(next, self - 1);
    int error = pool_group_then(ledger.pool, self->lease.memory, task_for(next));
    sim_note("job %d follows group %d: %d", next->id, (int)(self - ledger.groups), error);
    REQUIRE(!error || (error == ESHUTDOWN ? ledger.shutdown : error == EAGAIN && sim_has_faulted()),
        "pool_group_then gives %d", error);
    answer(next, error);
    if (error) {
        see_empty(self, next->offered_at);
        free_request(self);
    }
}

/* For a continuation, or its drop function. */
void finish_request(group *self) {
    see_empty(self, self->next->offered_at);
    REQUIRE(sim_one_in(2) || wait_for_group(self, 0), "`next` cannot read the outcome");
    free_request(self);
}

void check_member_cannot_wait(void) {
    group *own = own_group();
    REQUIRE(!own || pool_group_wait(pool_current(), own->lease.memory, POOL_FOREVER) == EDEADLK,
        "a member waits for its own group");
}

void check_group_waiter(const group *self) {
    REQUIRE(has_members(self) || (self->next && is_waiting(self->next)),
        "pool_group_wait sleeps beside an empty group");
    EACH_MEMBER(each, self) {
        REQUIRE(sim_now() < self->limit_by || each->follows || !is_waiting(each),
            "job %d still waits, though its group is waited for and out of time", each->id);
    }
}

void check_member_at_rest(const job *subject) {
    group *self = subject->group;
    REQUIRE(self->cancel != HAS_RETURNED || subject->follows || !is_waiting(subject),
        "job %d still waits in a cancelled group", subject->id);
    if (self->cancels_on_failure && is_failure(subject) && !subject->period && is_over(subject)) {
        self->is_seen_cancelled = true;
        self->is_interrupted |= !self->cancel;
    }
}
