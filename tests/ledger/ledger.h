/* The books. Each task's argument is a parcel on the heap, freed by whatever ends the task, and
 * each future is freed the moment it is done. So a second end or a late touch is a memory error for
 * the tools to find, and the audit finds the rest. */
#ifndef LEDGER_H
#define LEDGER_H

#include "pool.h"

#include <stdatomic.h>

#define CHECK(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))
#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Relaxed, so that the bookkeeping orders nothing and hides no race from ThreadSanitizer. */
#define PEEK(atomic) atomic_load_explicit(&(atomic), memory_order_relaxed)
#define ADD(atomic, n) atomic_fetch_add_explicit(&(atomic), n, memory_order_relaxed)
#define SWAP(atomic, value) atomic_exchange_explicit(&(atomic), value, memory_order_relaxed)

enum end {
    OPEN,
    SUCCEEDED,
    FAILED,
    DROPPED,
    SERIES_OVER, /* dropped after its failing run */
    HANDED_BACK,
    POST_CANCELLED,
    REFUSED,
    ENDS
};

enum { PRODUCERS = 8 };

/* A lane, and what its tasks have seen of it. */
struct track {
#ifdef LANES
    pool_lane lane;
#endif
    atomic_uint running;
    int latest[PRODUCERS]; /* of each sender, at width 1. Plain: the lane must order its tasks */
};

/* The group that a task is in and the lane that it is on. Either may be NULL. */
struct ties {
    struct request *request;
    struct track *track;
};

struct parcel {
    int number; /* of its entry, and the task's result: negated if it fails */
    unsigned dice; /* chooses what the task does */
    bool is_series;
    int runs_left; /* of a series, whose last run fails */
    struct ties ties;
    int sender; /* which producer put it on its lane */
    struct request *closes; /* whose continuation it is */
    int after[3]; /* the numbers of its predecessors, or 0 */
};

/* A future, and those who may still make a call on it. */
struct ticket {
    pool_future future;
    int number;
    atomic_int holders;
};

/* ledger.c */
pool_task new_task(struct ties ties);
struct parcel *parcel_of(const pool_task *task);
int tasks_made(void);
void record_end(struct parcel *parcel, enum end end);
enum end end_of(int number);
/* Records the answer to a call that handed the task in, and returns whether it was accepted. */
bool record_answer(const pool_task *task, int error);
/* Checks a future that is done against the ledger. */
void check_outcome(const pool_future *future, int number);
/* Checks that every task has ended and that the pool's counters agree. Adds to `totals`, and
 * empties the ledger. */
void audit(pool_stats stats, long totals[ENDS]);

/* tickets.c */
struct ticket *new_ticket(const pool_task *task);
void let_go(struct ticket *ticket);
/* Cancels, and checks the answer. */
void cancel(struct ticket *ticket);
/* Offers the ticket to cancel_shared, which some other thread calls. */
void share(struct ticket *ticket);
void cancel_shared(void);
/* For a post that has been taken. */
void settle_post(struct ticket *ticket);

/* producers.c: hands in work in one of many ways, and waits for any futures. */
void produce(pool_executor *pool, struct ties ties);
/* Perhaps cancels, then waits for the future, checks it and lets go. */
void collect(struct ticket *ticket);

/* graphs.c */
void build_graph(pool_executor *pool, struct ties ties);
void check_predecessors(const struct parcel *parcel);

/* requests.c, in a pool with groups */
void serve_request(pool_executor *pool, struct ties ties);
void join_request(pool_task *task, struct request *request);
/* For a task that has run or is dropped, just before its end. */
void report_to_request(const struct parcel *parcel, enum end end);
/* Cancels or waits for a request that a producer has offered. */
void meddle_with_request(pool_executor *pool);

/* tracks.c, in a pool with lanes */
void use_shared_track(pool_executor *pool, struct ties ties);
void use_own_track(pool_executor *pool, struct ties ties);
void stream(pool_executor *pool, struct ties ties);
void open_track(struct track *track);
void join_track(pool_task *task, struct track *track);
/* Around a task's run. They check the lane's order and width. */
void enter_track(const struct parcel *parcel);
void leave_track(const struct parcel *parcel);
void meddle_with_tracks(pool_executor *pool);
void reset_shared_tracks(void);

/* tasks.c */
enum { MOST_WORKERS = 4 };
extern atomic_bool starts_may_fail;
void check_and_reset_hooks(void);

/* chance.c: each thread has its own sequence. */
void seed_thread(unsigned seed);
unsigned below(unsigned limit);
int64_t moment(void);

/* main.c */
_Noreturn void fail(const char *file, int line, const char *condition);

#endif
