/* What the test knows of the pool from outside: each job, each thread and the calls made so far.
 * Only one thread runs at a time, so none of it needs a lock. */
#ifndef LEDGER_H
#define LEDGER_H

#include "machine/machine.h"
#include "optional.h"

#include <errno.h>

#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))
#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Every nap, delay, time-out and keep-alive is a small multiple of this, so that they coincide. */
#define BEAT POOL_MILLISECONDS(10)
#define CAN_FILL (CAPACITY > 0 || HANDOFF_QUEUE || MAX_WAIT > 0)
#define GROWS_FIRST (THREADS_FIRST || HANDOFF_QUEUE)

enum { MAX_JOBS = 128, FLOOD = 64, MAX_BATCH = 3, MAX_TIES = 2, MAX_LOOPS = 6, MAX_LENGTH = 5 };
enum { MAX_EDGES = 3 };

/* What a job does. A scenario allows a set of these. */
typedef enum deed {
    RETURNS = 1,
    FAILS = 2,
    NAPS = 4,
    HANDS_IN = 8, /* so does its drop function, and so may the thread hooks */
    FORKS = 16,
    SHUTS_DOWN = 32,
    LOOPS_TOO = 64, /* so may a piece */
    FORKS_LEAVES = 128, /* forks that do not fork; it displaces all other deeds */
    RELAYS = 256, /* hands in its like for as long as a job from outside waits */
    LAST_DEED = RELAYS,
    /* What a scenario asks of the way in which jobs are handed in. */
    WAITS_INSIDE = 1 << 20, /* a job that hands in waits for that job */
    BRANCHES = 1 << 21, /* and that job has predecessors */
    IN_GROUPS = 512,
    ON_LANES = 1024,
    POSTS = 2048,
    BACKLOGS = 4096 /* of posts, most of them in no group */
} deed;

typedef enum progress { NOT_CALLED, CALLED, HAS_RETURNED } progress;

/* The memory of a group or lane. */
typedef struct lease {
    void *memory; /* NULL once it is freed */
    unsigned users, adders; /* calls in progress on it, and those of them that hand in a job */
    bool is_sealed; /* no more jobs come from outside it */
    bool is_ended; /* no more calls begin, and the last to return frees it */
} lease;

typedef struct group {
    lease lease;
    bool cancels_on_failure;
    int64_t time_limit;
    int64_t limit_not_before, limit_by; /* bounds on when its time is up */
    progress cancel;
    bool is_seen_cancelled, is_interrupted;
    struct job *next;
} group;

typedef struct lane {
    lease lease;
    unsigned width, takers;
    size_t capacity;
    group *owner; /* if any, the lane is for its members alone, and is freed with it */
    bool takes_posts;
    progress close;
} lane;

typedef struct loop {
    struct job *caller; /* may be NULL */
    int thread, bad_index, visited;
    unsigned nesting, running, began_at;
    unsigned slots; /* a bit for each that is in use */
    char input, visits[MAX_LENGTH];
    bool has_failed, is_over;
    bool is_left; /* to the workers */
} loop;

typedef struct job {
    int id;
    deed deed;
    struct job *parent; /* the job whose task or drop function made it */
    enum { OFFERED, ACCEPTED, REFUSED } status;
    bool is_fork, is_post, is_lane_post, is_batched, is_invoked, is_from_inside, is_from_member;
    group *group, *follows;
    lane *lane;
    bool is_dependent;
    struct job *after[MAX_EDGES]; /* any may be NULL */
    unsigned offered_at, accepted_at, seen_done_at; /* in ledger.events; 0: not yet */
    unsigned rivals; /* jobs that may have held a place or a worker while it was offered */
    char input, output; /* stand for the data that a task shares with its submitter */

    pool_future *future; /* NULL if it has none, or once that is freed */
    unsigned users; /* calls in progress on the future */
    pool_state outcome; /* once seen done */

    bool is_timer;
    int64_t delay, period; /* the period is negative for a fixed delay */
    int64_t not_before, due_by; /* bounds on its next run; due_by is 0 until known */

    enum { OUTSIDE, BEFORE, INSIDE, RETURNED, FAILURE_TOLD, DROPPING } stage;
    int thread, forker; /* the threads of its latest run or its drop, and of its pool_fork */
    unsigned runs, drops, hand_backs, deliveries;
    bool has_seen_shutdown_now; /* before it returned */
    bool is_gated; /* its task waits until that is cleared */
    bool may_be_cancelled, is_interrupted, is_last_run;
    bool is_closed; /* the pool has said that it is over, so nothing more may happen to it */
} job;

/* The innermost call that a thread is in. */
typedef struct call {
    enum {
        NO_CALL,
        IN_HAND_IN,
        IN_GET,
        IN_INVOKE_ALL,
        IN_INVOKE_ANY,
        IN_JOIN,
        IN_SLEEP,
        IN_TAKE,
        IN_AWAIT_IDLE,
        IN_AWAIT_TERMINATION,
        IN_SHUTDOWN_NOW,
        IN_GROUP_WAIT,
        IN_GROUP_CANCEL,
        IN_LANE_AWAIT,
        IN_LANE_TAKE,
        IN_LOOP
    } kind;
    job *job; /* the first of `count` */
    size_t count;
    group *group;
    lane *lane;
    loop *loop;
} call;

typedef struct actor {
    call call;
    job *job; /* whose task or drop function it is in */
    loop *loop; /* whose piece it is in */
    bool has_failed_hook;
    unsigned depth; /* of tasks, hooks and drop functions */
} actor;

extern struct ledger {
    pool_executor *pool; /* NULL until pool_create has returned */
    unsigned deeds;
    job jobs[MAX_JOBS];
    int job_count, flood_count;
    actor actors[SIM_MAX_THREADS];
    int index_holders[SIM_MAX_THREADS]; /* the thread that has each worker index, or 0 */
    unsigned events;
    unsigned crossings; /* into user code, and out of it */
    unsigned start_hooks; /* that are running */
    progress shutdown, shutdown_now;
    bool is_draining; /* pool_shutdown_now has dropped a job */
    bool is_stopped[SIM_MAX_THREADS]; /* each thread that has ended a run since then */
    unsigned largest_core, largest_max, most_rivals, refusals, invocations, terminations;
    bool was_resized, is_terminated, is_being_destroyed;
    job *end_of_branches; /* for a task to wait for */
    int descriptor; /* 0 until asked for */

    lease parent; /* of every group, in some runs */
    group groups[MAX_TIES];
    lane lanes[MAX_TIES];
    loop loops[MAX_LOOPS];
    unsigned group_count, lane_count, loop_count;
    int length; /* of every loop, as are the next two */
    size_t grain;
    uint64_t span; /* the result, once there has been one */
} ledger;

#define EACH_JOB(each)                                                                             \
    for (job * (each) = ledger.jobs; (each) < ledger.jobs + ledger.job_count; (each)++)

/* ledger.c */
bool has_room_for_jobs(void);
deed choose_deed(unsigned deeds);
job *new_job(unsigned deeds);
bool is_blocking(const job *subject);
pool_task task_for(job *subject);
pool_future *give_future(job *subject);
job *root_of(job *subject);
bool has_failed(const job *subject);
bool is_failure(const job *subject);
bool may_be_asked_to_stop(job *subject);
bool is_pending(const job *subject);
bool is_done(const job *subject);
bool is_over(const job *subject);
bool is_waiting(const job *subject);
actor *me(void);
pool_executor *the_pool(void);
call begin_call(call inner);
void end_call(call outer);
void see_done(job *subject);
void close_job(job *subject);
void close_and_read(job *subject);
void close_all_jobs(void);
void check_every_end(void);

/* rest.c */
void check_retirement(void);
void check_room(void);

/* A move is one call on the pool, with arguments chosen by chance, and the checks of its result.
 * One that the pool does not have is a submit. */
typedef void move(void);

/* tasks.c */
actor enter(job *subject);
void leave(actor outer);
void nap(job *subject);
void fork_and_join(job *forker);

/* handing_in.c */
typedef enum manner { EXECUTE, SUBMIT, TRY, POST, LANE_POST, AFTER, SCHEDULE } manner;
void offer(job *subject, manner how, int64_t timeout);
void answer(job *subject, int error);
move execute, submit, try_briefly, try_submit, post, schedule, start_series;
move execute_all, invoke_all, invoke_any, submit_and_get, invoke, execute_plain, fill_pool, flood;
move execute_nap, schedule_far_ahead;
bool is_shut_out(const job *subject);
bool is_too_late(const job *subject);
void check_saturation(const job *subject);

/* waiting.c */
void cancel_job(job *subject);
move get, cancel, take, await_idle, await_termination, pause_a_beat;
int64_t any_timeout(void);
int64_t finite_timeout(void);
void check_timed_out(int error, int64_t start, int64_t timeout);
void borrow_future(job *subject);
void return_future(job *subject);
void release_future(job *subject);
job *receive(pool_future *future, bool is_from_lane);
void get_job(job *subject, int64_t timeout);

/* stalls.c */
move wait_inside;
bool may_join_lane(const job *subject);
bool may_give_up(const lane *awaited);
bool is_run_by_a_waiter(const job *subject);

/* steering.c */
move shut_down, shut_down_now, stop, resize, shrink, set_keep_alive, prestart, read_stats;

/* ties.c */
void *open_lease(lease *self, size_t size);
void *begin_use(lease *self);
void end_use(lease *self);
bool may_seal(const lease *self);
void seal(lease *self);
void end_lease(lease *self);
void end_all_leases(void);
group *own_group(void);
void join_group(job *subject, group *chosen);
void join_lane(job *subject, lane *chosen);
void tie_to_group(job *subject);
void tie(job *subject);
void untie(job *subject);
bool is_held_back(const job *subject);

/* groups.c */
move open_groups, await_group, cancel_group, follow_group;
group *any_group(void);
bool has_members(const group *self);
bool may_be_called_off(const group *self);
bool is_called_off(const group *self);
bool is_asked_to_stop(const job *subject);
void see_member_done(const job *subject);
void see_member_dropped(const job *subject);
void finish_request(group *self);
void check_member_may_start(const job *subject);
void check_member_cannot_wait(void);
void check_member_at_rest(const job *subject);
void check_group_waiter(const group *self);

/* lanes.c */
move open_lanes, fill_lane, close_lane, await_lane, post_to_lane, post_many, take_from_lane;
lane *any_lane(void);
bool awaits_its_turn(const job *subject);
bool may_find_lane_full(const job *subject);
bool is_lane_full(const lane *self);
void check_lane_turn(const job *subject);
void check_lane_at_rest(const job *subject);
void check_lane_waiter(const lane *self);
void check_lane_taker(const lane *self);

/* graphs.c */
move submit_after, get_end_of_chain, get_end_of_branches, cancel_a_branch;
int call_submit_after(pool_executor *pool, job *subject);
bool awaits_predecessors(const job *subject);
bool is_doomed(const job *subject);
void check_predecessors(const job *subject);
void check_dependent_at_rest(const job *subject);

/* loops.c */
move choose_range, run_loop;
void close_loops_begun_before(unsigned event);
bool has_running_loop(void);
bool has_loop_that_wants_help(void);

/* manual_clock.c */
move advance;
/* What timers and pool_sleep follow. */
int64_t pool_time(void);

#endif
