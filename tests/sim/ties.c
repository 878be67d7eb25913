/* Which group and lane a job gets, and how long their memory lasts: no longer than it has to. */
#include "ledger.h"

#include <string.h>

void *open_lease(lease *self, size_t size) {
    return self->memory = memset(sim_allocate(size), 0, size);
}

static void free_if_unused(lease *self) {
    if (!self->is_ended || self->users > 0 || !self->memory)
        return;
    sim_acquire(self);
    sim_free(self->memory);
    self->memory = NULL;
}

void *begin_use(lease *self) {
    self->users++;
    return self->memory;
}

void end_use(lease *self) {
    sim_release(self);
    self->users--;
    free_if_unused(self);
}

bool may_seal(const lease *self) {
    return !self->is_sealed && self->adders == 0;
}

void seal(lease *self) {
    self->is_sealed = true;
    sim_acquire(self);
}

/* For a thread that the pool has told that it may free the memory. */
void end_lease(lease *self) {
    sim_release(self);
    self->is_sealed = self->is_ended = true;
    free_if_unused(self);
}

/* The group of the task that this thread is in, or NULL. */
group *own_group(void) {
    return me()->job ? root_of(me()->job)->group : NULL;
}

/* A member may add members at any time, and keeps the group alive by being one. */
void join_group(job *subject, group *chosen) {
    subject->is_from_member = me()->job && root_of(me()->job)->group == chosen;
    if (!subject->is_from_member && chosen->lease.is_sealed)
        return;
    subject->group = chosen;
    if (chosen->time_limit > 0)
        chosen->limit_not_before = LESSER(chosen->limit_not_before, sim_now() + chosen->time_limit);
    if (!subject->is_from_member) {
        chosen->lease.adders++;
        begin_use(&chosen->lease);
    }
}

void join_lane(job *subject, lane *chosen) {
    subject->lane = chosen;
    chosen->lease.adders++;
    begin_use(&chosen->lease);
}

static bool is_tied(deed tie) {
    return (ledger.deeds & tie) ? !sim_one_in(8) : sim_one_in(2);
}

void tie_to_group(job *subject) {
    group *own = own_group();
    if (GROUPS && is_tied(IN_GROUPS))
        join_group(subject, own && !sim_one_in(4) ? own : any_group());
}

void tie(job *subject) {
    tie_to_group(subject);
    if (!LANES || !is_tied(ON_LANES) || !may_join_lane(subject))
        return;
    lane *chosen = any_lane();
    /* A submitter could wait for ever behind posts that no one takes. */
    bool is_safe = !chosen->takes_posts || chosen->capacity == 0;
    if (is_safe && (chosen->owner ? chosen->owner == subject->group : !chosen->lease.is_sealed))
        join_lane(subject, chosen);
}

/* Once the call that hands the job in has returned. */
void untie(job *subject) {
    if (subject->lane) {
        subject->lane->lease.adders--;
        end_use(&subject->lane->lease);
    }
    group *joined = subject->group;
    if (joined && joined->time_limit > 0 && subject->status == ACCEPTED && !subject->is_invoked)
        joined->limit_by = LESSER(joined->limit_by, sim_now() + joined->time_limit);
    if (joined && !subject->is_from_member) {
        joined->lease.adders--;
        end_use(&joined->lease);
    }
}

/* A cancel keeps its group in use until it has dropped the members' dependents too. */
static bool may_be_in_use(const group *self) {
    EACH_JOB(each) {
        if (each->is_dependent && each->stage == DROPPING && may_be_called_off(self))
            return true;
    }
    return has_members(self);
}

/* Whether it waits for something other than a worker. */
bool is_held_back(const job *subject) {
    return awaits_predecessors(subject) || (subject->follows && may_be_in_use(subject->follows)) ||
        (subject->lane && awaits_its_turn(subject));
}

/* After pool_destroy. */
void end_all_leases(void) {
    end_lease(&ledger.parent);
    for (size_t i = 0; i < MAX_TIES; i++) {
        end_lease(&ledger.groups[i].lease);
        end_lease(&ledger.lanes[i].lease);
    }
}
