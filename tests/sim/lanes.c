/* The moves on a lane, and its promises. */
#include "ledger.h"

#define EACH_ON_LANE(each, of) EACH_JOB(each) if ((each)->lane == (of) && (each)->status != REFUSED)

void open_lanes(void) {
    ledger.lane_count = ledger.deeds & WAITS_INSIDE ? 1 : 1 + sim_choose(MAX_TIES);
    for (lane *each = ledger.lanes; each < ledger.lanes + ledger.lane_count; each++) {
        pool_lane *fresh = open_lease(&each->lease, sizeof *fresh);
        fresh->width = sim_choose(4);
        each->width = GREATER(fresh->width, 1);
        each->capacity = fresh->capacity = sim_choose(ledger.deeds & BACKLOGS ? 10 : 4);
        each->takes_posts = each == ledger.lanes && ((ledger.deeds & POSTS) || sim_one_in(4));
        each->owner = GROUPS && !each->takes_posts && sim_one_in(3) ? any_group() : NULL;
        sim_note("a lane has width %u, capacity %zu", each->width, each->capacity);
    }
}

lane *any_lane(void) {
    return &ledger.lanes[sim_choose(ledger.lane_count)];
}

/* A timer joins its lane only when it is due. */
static bool came_before(const job *one, const job *other) {
    return !one->is_timer && !one->is_dependent && one->accepted_at &&
        one->accepted_at < other->offered_at;
}

static bool is_untaken(const job *subject) {
    return subject->is_lane_post && subject->deliveries == 0;
}

/* A job that a batch has handed in is still OFFERED, so it may be ahead of any. */
bool awaits_its_turn(const job *subject) {
    unsigned ahead = 0;
    EACH_ON_LANE(each, subject->lane) {
        bool waits_ahead = each->status == OFFERED ? each->is_batched : each->id < subject->id;
        waits_ahead |= each->is_timer || subject->is_timer;
        waits_ahead |= each->is_dependent || subject->is_dependent;
        waits_ahead &= !awaits_predecessors(each);
        ahead += each != subject && !is_over(each) && (each->stage != OUTSIDE || waits_ahead);
    }
    return ahead >= subject->lane->width;
}

void check_lane_turn(const job *subject) {
    lane *self = subject->lane;
    REQUIRE(sim_is_live_worker(sim_self()) && (me()->depth == 0 || is_run_by_a_waiter(subject)),
        "job %d runs on its submitter", subject->id);
    unsigned running = 0;
    EACH_ON_LANE(each, self) {
        running += each != subject && each->stage != OUTSIDE && each->stage != DROPPING;
        REQUIRE(self->width > 1 || each->runs == 0 || !came_before(subject, each),
            "job %d has overtaken job %d on its lane", each->id, subject->id);
        if (self->width == 1 && each->runs > 0 && (!each->period || each == subject))
            sim_read(&each->output, 1);
    }
    REQUIRE(running < self->width, "job %d makes its lane too wide", subject->id);
}

/* Whether enough others may have held its places while this job was offered. */
bool may_find_lane_full(const job *subject) {
    size_t rivals = 0;
    EACH_JOB(each) {
        bool had_left = each->seen_done_at && each->seen_done_at < subject->offered_at;
        rivals += each != subject && each->lane == subject->lane && (each->is_post || !had_left);
    }
    return subject->lane && subject->lane->capacity > 0 && rivals >= subject->lane->capacity;
}

/* A member that ends cancels its overdue group, and so may drop others, before it leaves its lane.
 */
static bool may_be_ending(const job *subject) {
    bool is_beneath_a_drop = false;
    EACH_JOB(each) {
        is_beneath_a_drop |= each->stage == DROPPING && each->thread == subject->thread;
    }
    return subject->group && is_beneath_a_drop;
}

/* Some jobs may have one or not, and a timer or a dependent has one whatever the room. */
static size_t places_on(const lane *self, bool counts_all) {
    size_t places = 0;
    EACH_ON_LANE(each, self) {
        if (counts_all ? (each->status == ACCEPTED && !awaits_predecessors(each)) ||
                    each->is_batched || each->stage == DROPPING
                       : each->status == ACCEPTED && !each->is_timer && !each->is_dependent)
            places += !is_over(each) || is_untaken(each) || (counts_all && may_be_ending(each));
    }
    return places;
}

/* At rest. Takes NULL. */
bool is_lane_full(const lane *self) {
    return self && self->capacity > 0 && places_on(self, true) >= self->capacity;
}

void check_lane_at_rest(const job *subject) {
    const lane *self = subject->lane;
    REQUIRE(self->capacity == 0 || places_on(self, false) <= self->capacity, "a lane is overfull");
    EACH_ON_LANE(each, self) {
        REQUIRE(each->runs == 0 || !is_waiting(subject) || !came_before(subject, each),
            "job %d has overtaken job %d on its lane", each->id, subject->id);
    }
}

/* For a client that is alone. Leaves one job waiting for its turn, if the lane has room for it. */
void fill_lane(void) {
    lane *self = ledger.lanes;
    for (unsigned i = 0; i <= self->width && !self->owner; i++) {
        job *subject = new_job(RETURNS);
        subject->deed = NAPS;
        join_lane(subject, self);
        offer(subject, TRY, 0);
    }
}

void close_lane(void) {
    lane *self = any_lane();
    if (!LANES || self->lease.is_ended)
        return;
    sim_note("closes lane %d", (int)(self - ledger.lanes));
    self->close = GREATER(self->close, CALLED);
    pool_lane_close(ledger.pool, begin_use(&self->lease));
    self->close = HAS_RETURNED;
    end_use(&self->lease);
}

void await_lane(void) {
    lane *self = any_lane();
    if (!LANES || self->lease.is_ended)
        return;
    bool will_free = !self->owner && may_seal(&self->lease) && sim_one_in(2);
    if (will_free)
        seal(&self->lease);
    int64_t timeout = any_timeout();
    int64_t start = sim_now();
    unsigned began_at = ++ledger.events;
    call outer = begin_call((call){.kind = IN_LANE_AWAIT, .lane = self});
    int error = pool_lane_await_idle(ledger.pool, begin_use(&self->lease), timeout);
    end_call(outer);
    sim_note("the wait for lane %d gives %d", (int)(self - ledger.lanes), error);
    if (error && !(error == EDEADLK && may_give_up(NULL)))
        check_timed_out(error, start, timeout);
    EACH_ON_LANE(each, self) {
        will_free &= !is_untaken(each);
        if (error || !each->accepted_at || each->accepted_at >= began_at)
            continue;
        if (each->runs == 0) /* its submitter may have dropped it before it joined the lane */
            sim_acquire(each);
        close_and_read(each);
    }
    end_use(&self->lease);
    if (!error && will_free)
        end_lease(&self->lease);
}

void check_lane_waiter(const lane *self) {
    bool is_busy = false;
    EACH_ON_LANE(each, self) {
        is_busy |= !is_over(each);
    }
    REQUIRE(is_busy, "pool_lane_await_idle sleeps beside an idle lane");
}

/* Posts go to the first lane. */

void post_to_lane(void) {
    lane *self = ledger.lanes;
    if (!self->takes_posts || self->lease.is_sealed || !has_room_for_jobs()) {
        submit();
        return;
    }
    job *subject = new_job(ledger.deeds);
    subject->is_post = subject->is_lane_post = true;
    if (!(ledger.deeds & BACKLOGS) || sim_one_in(4))
        tie_to_group(subject);
    join_lane(subject, self);
    offer(subject, LANE_POST, self->capacity > 0 ? finite_timeout() : any_timeout());
}

void post_many(void) {
    for (unsigned count = 3 + sim_choose(4); count > 0 && !ledger.is_being_destroyed; count--)
        post_to_lane();
}

/* Each other taker may have one post that it has yet to report. */
static void check_all_taken_before(const lane *self, unsigned event) {
    unsigned untaken = 0;
    EACH_ON_LANE(each, self) {
        untaken += is_untaken(each) && each->accepted_at && each->accepted_at < event;
    }
    REQUIRE(untaken <= self->takers, "pool_lane_take passes over a post");
}

void take_from_lane(void) {
    lane *self = ledger.lanes;
    if (!self->takes_posts || self->lease.is_ended) {
        get();
        return;
    }
    int64_t timeout = ledger.shutdown || self->close ? any_timeout() : finite_timeout();
    int64_t start = sim_now();
    unsigned began_at = ++ledger.events;
    pool_future *done = NULL;
    self->takers++;
    call outer = begin_call((call){.kind = IN_LANE_TAKE, .lane = self});
    int error = pool_lane_take(ledger.pool, begin_use(&self->lease), &done, timeout);
    end_call(outer);
    self->takers--;
    sim_note("pool_lane_take gives %d", error);
    if (error == 0) {
        check_all_taken_before(self, receive(done, true)->offered_at);
    } else if (error == ESHUTDOWN) {
        REQUIRE(ledger.shutdown || self->close, "an open lane gives ESHUTDOWN");
        check_all_taken_before(self, began_at);
    } else {
        check_timed_out(error, start, timeout);
    }
    end_use(&self->lease);
}

static bool may_be_first_post(const job *subject) {
    EACH_ON_LANE(each, subject->lane) {
        if (is_untaken(each) && came_before(each, subject))
            return false;
    }
    return true;
}

void check_lane_taker(const lane *self) {
    bool has_posts = false;
    bool has_reason = false;
    EACH_ON_LANE(each, self) {
        if (is_untaken(each) && each->status == ACCEPTED) {
            has_posts = true;
            has_reason |= !is_over(each) && may_be_first_post(each);
        }
    }
    REQUIRE(has_posts ? has_reason : !self->close && !ledger.shutdown, "a lane's taker oversleeps");
}
