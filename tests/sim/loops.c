/* Parallel loops, and their promises. All the loops of a run have one range and grain. */
#include "ledger.h"
#include "spans.h"

enum { MAX_NESTING = 2, FAILURE = 0, END_SHIFT = 8, TREE_SHIFT = 16 };

void choose_range(void) {
    ledger.length = (int)sim_choose(MAX_LENGTH + 1);
    ledger.grain = sim_choose(3);
}

/* A span holds its range, and above that a hash of the way in which it was put together. */
static uint64_t span_of(uint8_t begin, uint8_t end, uint64_t tree) {
    return begin | (uint64_t)end << END_SHIFT | (tree | 1) << TREE_SHIFT;
}

uint64_t join_spans(uint64_t left, uint64_t right) {
    REQUIRE((uint8_t)(left >> END_SHIFT) == (uint8_t)right, "a reduction is out of order");
    return span_of((uint8_t)left, (uint8_t)(right >> END_SHIFT), left * 31 + right * 17);
}

static bool may_be_stopped(const loop *self) {
    return ledger.shutdown_now || (self->caller && may_be_asked_to_stop(self->caller));
}

static void do_piece_deed(const loop *self) {
    deed chosen = choose_deed(ledger.deeds & (NAPS | LOOPS_TOO | FORKS | SHUTS_DOWN));
    if (chosen == NAPS)
        nap(self->caller);
    else if (chosen == LOOPS_TOO)
        run_loop();
    else if (chosen == FORKS && STEALING_QUEUE && self->caller)
        fork_and_join(self->caller);
    else if (chosen == SHUTS_DOWN && sim_one_in(4))
        stop();
}

uint64_t piece(int begin, int end, loop *self) {
    sim_note("runs %d to %d of loop %d", begin, end, (int)(self - ledger.loops));
    REQUIRE(!self->is_over, "a piece begins after its loop was over");
    REQUIRE(sim_self() == self->thread || me()->depth == 0, "a piece runs inside a stranger");
    REQUIRE(sim_self() != self->thread || !self->is_left, "a piece runs outside the pool");
    REQUIRE(++self->running <= GREATER(ledger.largest_core, 1), "a loop has too many threads");
    REQUIRE(!ledger.grain || end - begin < 2 * (int)ledger.grain, "a piece is too long");
    unsigned slot = pool_loop_slot();
    REQUIRE(slot < GREATER(ledger.largest_core, 1) && !(self->slots >> slot & 1),
        "slot %u is not free", slot);
    self->slots ^= 1U << slot;
    actor outer = enter(self->caller);
    me()->loop = self;
    self->began_at = self->began_at ? self->began_at : ++ledger.events;
    sim_read(&self->input, 1);
    for (int i = begin; i < end; i++)
        REQUIRE(0 <= i && i < ledger.length && self->visits[i]++ == 0, "%d is visited in error", i);
    self->visited += end - begin;
    bool fails = begin <= self->bad_index && self->bad_index < end;
    self->has_failed |= fails;
    sim_step();
    do_piece_deed(self);
    sim_write(&self->visits[begin], (size_t)(end - begin));
    leave(outer);
    self->running--;
    self->slots ^= 1U << slot;
    *sim_errno() = EDOM;
    return fails ? FAILURE : span_of((uint8_t)begin, (uint8_t)end, 0);
}

static void close_loop(loop *self) {
    REQUIRE(self->running == 0, "a loop is said to be over while a piece runs");
    self->is_over = true;
    sim_read(self->visits, sizeof self->visits);
}

void close_loops_begun_before(unsigned event) {
    for (loop *each = ledger.loops; each < ledger.loops + ledger.loop_count; each++)
        if (each->began_at && each->began_at < event)
            close_loop(each);
}

static void check_result(const pool_future *future, int error) {
    pool_state failure = error == EIO ? POOL_FAILED : POOL_CANCELLED;
    REQUIRE(
        pool_get_state(future) == (error ? failure : POOL_SUCCEEDED), "a loop's state is wrong");
    uint64_t span = (uint64_t)SPAN_IN(future);
    sim_read(&future->result, sizeof future->result);
    REQUIRE(error != EIO || (span == FAILURE && future->error == EDOM), "a failure is lost");
    if (error)
        return;
    REQUIRE((uint16_t)span == ledger.length << END_SHIFT, "a reduction is incomplete");
    REQUIRE(!ledger.span || ledger.span == span, "two reductions are grouped differently");
    ledger.span = span;
}

static void check_loop_end(const loop *self, int error) {
    if (self->has_failed || error == EIO)
        REQUIRE(self->has_failed && error == EIO, "a loop gives %d, and should not", error);
    else if (error == ECANCELED)
        REQUIRE(may_be_stopped(self), "a loop is stopped, though no one asked");
    else if (error == EAGAIN)
        REQUIRE(self->is_left && sim_has_faulted() && !self->began_at, "a loop finds no worker");
    else if (error == ESHUTDOWN)
        REQUIRE(ledger.shutdown && me()->depth == 0 && !self->began_at, "a loop is refused");
    else
        REQUIRE(error == 0 && self->visited == ledger.length, "a loop gives %d too soon", error);
}

void run_loop(void) {
    unsigned nesting = me()->loop ? me()->loop->nesting + 1 : 0;
    if (nesting > MAX_NESTING || !LOOPS || ledger.loop_count == MAX_LOOPS)
        return;
    loop *self = &ledger.loops[ledger.loop_count++];
    bool may_fail = (ledger.deeds & FAILS) && sim_one_in(3);
    *self = (loop){.caller = me()->job,
        .thread = sim_self(),
        .nesting = nesting,
        .is_left = HAS_ON_THREAD_START && me()->depth == 0,
        .bad_index = may_fail ? (int)sim_choose(MAX_LENGTH) : -1};
    sim_write(&self->input, 1);
    bool must_refuse = (me()->depth > 0 ? ledger.shutdown_now : ledger.shutdown) == HAS_RETURNED;
    pool_future *future = sim_one_in(4) ? NULL : sim_allocate(sizeof *future);
    sim_note("starts loop %d", (int)(self - ledger.loops));
    call outer = begin_call((call){.kind = IN_LOOP, .loop = self});
    int error = pool_for(the_pool(), future, pool_task_piece(0, ledger.length, self), ledger.grain);
    end_call(outer);
    sim_note("loop %d gives %d", (int)(self - ledger.loops), error);
    close_loop(self);
    REQUIRE(!must_refuse || !self->began_at, "a loop runs in a pool that has shut down");
    check_loop_end(self, error);
    if (future)
        check_result(future, error);
    sim_free(future);
}

bool has_running_loop(void) {
    for (const loop *each = ledger.loops; each < ledger.loops + ledger.loop_count; each++)
        if (each->running > 0)
            return true;
    return false;
}

/* At rest. */
bool has_loop_that_wants_help(void) {
    for (const loop *each = ledger.loops; each < ledger.loops + ledger.loop_count; each++)
        if (!each->is_over && each->visited < ledger.length && !each->has_failed &&
            !may_be_stopped(each) && each->running < ledger.largest_core && !ledger.was_resized)
            return true;
    return false;
}
