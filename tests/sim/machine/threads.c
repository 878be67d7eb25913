/* Threads as fibres, the scheduler that picks among them, and the clock. */
#include "parts.h"

#include <limits.h>
#include <setjmp.h>
#include <string.h>
#include <ucontext.h>

#ifndef STEP_LIMIT
#define STEP_LIMIT 100000
#endif

enum {
    STACK_SIZE = 4 << 20,
    LOCALS_SIZE = 512,
    LONGEST_TURN = 400, /* steps; a real scheduler too lets the others run in the end */
    LONGEST_NAP = 1000000, /* ns; a thread that will look again so soon is not at rest */
    ALARM_SPREAD = 200000 /* ns; on a racing clock, alarms this close go off together */
};

typedef struct thread {
    enum { RUNNABLE, BLOCKED, EXITED } state;
    void *(*entry)(void *);
    void *argument;
    bool is_worker, is_joined, was_woken;
    const void *channel;
    int64_t deadline;
    int priority;
    int error_number;
    const char *stack_pointer;
    char locals[LOCALS_SIZE];
    jmp_buf context;
} thread;

/* The build puts the pool's _Thread_local variables in this section, to be swapped at a switch. */
extern char __start_sim_locals[], __stop_sim_locals[];
#define LOCALS_USED ((size_t)(__stop_sim_locals - __start_sim_locals))

bool sim_observing;

static thread threads[SIM_MAX_THREADS];
static _Alignas(64) char stacks[SIM_MAX_THREADS][STACK_SIZE];
static jmp_buf starts[SIM_MAX_THREADS], host;
static char fresh_locals[LOCALS_SIZE];
static int count, current, lowest_priority;
static unsigned steps, turn, free_readings;
static int64_t now, next_alarm;
static const char settling;

int sim_self(void) {
    return current;
}

int thread_count(void) {
    return count;
}

int *sim_errno(void) {
    return &threads[current].error_number;
}

bool is_thread_local(const void *address) {
    return (uintptr_t)address - (uintptr_t)__start_sim_locals < LOCALS_USED;
}

bool is_dead_stack(const void *address) {
    uintptr_t owner = ((uintptr_t)address - (uintptr_t)stacks) / STACK_SIZE;
    if (owner >= SIM_MAX_THREADS || (int)owner == current)
        return false;
    return threads[owner].state == EXITED || (const char *)address < threads[owner].stack_pointer;
}

int64_t sim_now(void) {
    return now;
}

bool sim_has_alarms(void) {
    return next_alarm != SIM_NEVER;
}

static void ring_alarms(void) {
    next_alarm = SIM_NEVER;
    for (thread *each = threads; each < threads + count; each++) {
        if (each->state == BLOCKED && each->deadline <= now)
            each->state = RUNNABLE;
        if (each->state == BLOCKED && each->deadline < next_alarm)
            next_alarm = each->deadline;
    }
}

static void pass_time(int64_t span) {
    now += span;
    if (now >= next_alarm)
        ring_alarms();
}

void sim_hold_clock(unsigned readings) {
    free_readings = readings;
}

void advance_clock(int64_t span) {
    if (free_readings > 0)
        free_readings--;
    else
        pass_time(span);
}

static void jump_to_next_alarm(void) {
    pass_time(next_alarm - now + (today.jump_odds ? ALARM_SPREAD : 0));
    sim_note("the clock jumps");
}

/* Returns -1 if no thread can run. */
static int pick_thread(void) {
    int best = -1;
    unsigned candidates = 0;
    for (int i = 0; i < count; i++) {
        if (threads[i].state != RUNNABLE)
            continue;
        if (best < 0 ||
            (today.switch_odds ? sim_one_in(candidates + 1)
                               : threads[i].priority > threads[best].priority))
            best = i;
        candidates++;
    }
    return best;
}

static void switch_to(int next) {
    if (next == current)
        return;
    thread *self = &threads[current];
    memcpy(self->locals, __start_sim_locals, LOCALS_USED);
    memcpy(__start_sim_locals, threads[next].locals, LOCALS_USED);
    self->stack_pointer = __builtin_frame_address(0);
    current = next;
    turn = 0;
    if (!_setjmp(self->context))
        _longjmp(threads[next].context, 1);
}

static void pass_rest(void) {
    forget_histories();
    if (next_alarm - now < LONGEST_NAP) {
        jump_to_next_alarm();
        return;
    }
    sim_observing = true;
    program_at_rest(next_alarm);
    sim_observing = false;
    if (sim_wake(&settling, 1) > 0) /* two would not find each other at rest */
        return;
    REQUIRE(sim_has_alarms(), "deadlock: every thread is blocked for good");
    jump_to_next_alarm();
}

static void reschedule(void) {
    REQUIRE(++steps < STEP_LIMIT, "livelock: no end after %d steps", STEP_LIMIT);
    int next = pick_thread();
    if (next < 0) {
        pass_rest();
        next = pick_thread();
    }
    switch_to(next);
}

void yield(void) {
    REQUIRE(!sim_observing, "a lock is held while every thread is blocked");
    flush_stores(current);
    threads[current].priority = --lowest_priority;
    reschedule();
}

void sim_step(void) {
    if (sim_observing)
        return;
    if (sim_has_alarms() && sim_one_in(today.jump_odds))
        jump_to_next_alarm();
    if (++turn > LONGEST_TURN || (!today.switch_odds && sim_one_in(today.demotion_odds)))
        threads[current].priority = --lowest_priority;
    if (!today.switch_odds || sim_one_in(today.switch_odds))
        reschedule();
}

void sim_dawdle(void) {
    threads[current].priority = --lowest_priority;
    reschedule();
}

bool sim_block(const void *channel, int64_t deadline) {
    REQUIRE(!sim_observing, "a lock is held while every thread is blocked");
    thread *self = &threads[current];
    flush_stores(current);
    self->state = BLOCKED;
    self->channel = channel;
    self->deadline = deadline;
    self->was_woken = false;
    ring_alarms();
    reschedule();
    return self->was_woken;
}

unsigned sim_wake(const void *channel, unsigned most) {
    unsigned woken = 0;
    int first = (int)sim_choose((unsigned)count);
    for (int i = 0; i < count && woken < most; i++) {
        thread *each = &threads[(first + i) % count];
        if (each->state == BLOCKED && each->channel == channel) {
            each->state = RUNNABLE;
            each->was_woken = true;
            woken++;
        }
    }
    ring_alarms();
    return woken;
}

void sim_settle(void) {
    sim_block(&settling, SIM_NEVER);
    for (int i = 0; i < count; i++)
        learn_from(i);
}

int sim_spawn(void *(*entry)(void *), void *argument) {
    REQUIRE(count < SIM_MAX_THREADS, "more than %d threads were started", SIM_MAX_THREADS);
    int id = count++;
    threads[id] = (thread){.entry = entry,
        .argument = argument,
        .priority = 1 + (int)sim_choose(1000),
        .stack_pointer = stacks[id] + STACK_SIZE};
    memcpy(threads[id].locals, fresh_locals, LOCALS_USED);
    memcpy(threads[id].context, starts[id], sizeof(jmp_buf));
    flush_stores(current);
    begin_history(id);
    sim_note("starts thread %d", id);
    return id;
}

int start_worker(void *(*entry)(void *), void *argument) {
    int id = sim_spawn(entry, argument);
    threads[id].is_worker = true;
    return id;
}

void sim_join(int id) {
    REQUIRE(id != current && !threads[id].is_joined, "thread %d cannot be joined", id);
    threads[id].is_joined = true;
    sim_step();
    while (threads[id].state != EXITED)
        sim_block(&threads[id], SIM_NEVER);
    learn_from(id);
}

bool sim_is_live_worker(int id) {
    return id < count && threads[id].is_worker && threads[id].state != EXITED;
}

unsigned sim_unjoined_workers(void) {
    unsigned unjoined = 0;
    for (int i = 0; i < count; i++)
        unjoined += sim_is_live_worker(i) || (threads[i].is_worker && !threads[i].is_joined);
    return unjoined;
}

static _Noreturn void live_and_exit(void) {
    thread *self = &threads[current];
    self->entry(self->argument);
    if (current == 0)
        _longjmp(host, 1);
    if (self->is_worker && today.exits_slowly) /* as a thread-local destructor may make it */
        sim_block(NULL, now + LONGEST_NAP / 2);
    sim_step();
    sim_note("exits");
    flush_stores(current);
    self->state = EXITED;
    sim_wake(self, UINT_MAX);
    reschedule();
    sim_fail("a thread ran after its exit");
}

/* Marks the foot of a stack, from which a thread starts in each run. */
static void mark_start(void) {
    if (!_setjmp(starts[current]))
        _longjmp(host, 1);
    live_and_exit();
}

/* Only this needs setcontext, which is slow because it makes a system call. */
static void prepare_stacks(void) {
    REQUIRE(LOCALS_USED <= LOCALS_SIZE, "the pool's thread-local variables are too large");
    memcpy(fresh_locals, __start_sim_locals, LOCALS_USED);
    for (current = 0; current < SIM_MAX_THREADS; current++) {
        ucontext_t context;
        getcontext(&context);
        context.uc_stack = (stack_t){.ss_sp = stacks[current], .ss_size = STACK_SIZE};
        context.uc_link = NULL;
        makecontext(&context, mark_start, 0);
        if (!_setjmp(host))
            setcontext(&context);
    }
}

static void *first_thread(void *unused) {
    program_main();
    return unused;
}

void run_threads(void) {
    if (count == 0)
        prepare_stacks();
    count = current = lowest_priority = 0;
    steps = turn = free_readings = 0;
    now = INT64_C(1000000000) + sim_choose(1000000000);
    next_alarm = SIM_NEVER;
    memcpy(__start_sim_locals, fresh_locals, LOCALS_USED);
    sim_spawn(first_thread, NULL);
    if (!_setjmp(host))
        _longjmp(threads[0].context, 1);
}
