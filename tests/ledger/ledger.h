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

struct parcel {
    int number; /* of its entry, and the task's result: negated if it fails */
    unsigned dice; /* chooses what the task does */
    bool is_series;
    int runs_left; /* of a series, whose last run fails */
};

/* A future, and those who may still make a call on it. */
struct ticket {
    pool_future future;
    int number;
    atomic_int holders;
};

/* ledger.c */
pool_task new_task(void);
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

/* producers.c: hands in work in one of many ways, and waits for any futures. */
void produce(pool_executor *pool);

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
