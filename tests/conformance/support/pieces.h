/* A loop is the argument of the suite's range tasks: it says what each piece does, and keeps a list
 * of the pieces that ran. Closing the pool forgets all loops. */
#ifndef PIECES_H
#define PIECES_H

#include "absent.h"
#include "jobs.h"

/* Its bounds are those of the task, converted. */
struct piece {
    uint64_t begin, end;
    int thread, worker;
};

struct loop;
typedef int piece_action(struct loop *loop, const struct piece *piece);

enum { PIECE_LIMIT = 1024 };

struct loop {
    pool_future future;

    /* Set by the test. */
    int64_t length;
    size_t grain;
    piece_action *body; /* gives the result of `visit`, which fails if negative */
    void *data;
    int most_abreast; /* the core size, unless the test has changed it */
    struct job *gate; /* each piece first waits for its release(), unless this is NULL */

    /* Relaxed, so that only the pool orders the pieces before the caller. */
    atomic_int begun, ended, abreast, drops;
    struct piece pieces[PIECE_LIMIT];
};

struct loop *new_loop(int64_t length, size_t grain, piece_action *body);
/* With a grain of 1. */
struct loop *held_loop(int64_t length);
void forget_loops(void);

/* pool_for, with `visit` from 0 to the loop's length. */
int run_loop(struct loop *loop);
/* A job whose result is what run_loop gives. Its body also suits a background call or a probe. */
struct job *job_running(struct loop *loop);
int run_its_loop(struct job *job);
void await_pieces(struct loop *loop, int begun);
piece_action wait_for_all_threads;

/* Sorts the pieces, and checks that they cover the range once and that their lengths suit the
 * grain. */
void assert_covered(struct loop *loop, uint64_t begin, uint64_t end);
void assert_loop_succeeds(struct loop *loop);
int threads_in(const struct loop *loop);

/* What a piece of `add_up` gives. */
double sum_of_terms(size_t begin, size_t end);

#define HELPED_LOOPS (LOOPS && CORE > 1 && CORE <= THREAD_LIMIT)

/* A loop from outside leaves its pieces to the workers. */
#define LEAVES_LOOPS (LOOPS && HAS_ON_THREAD_START)

#if LOOPS
#define LOOP_RESULT(loop, task, type) ((loop)->future.result.task)
#else
#define LOOP_RESULT(loop, task, type) ((type){0})
ABSENT int pool_for(pool_executor *, pool_future *, pool_task, size_t);
ABSENT unsigned pool_loop_slot(void);
ABSENT pool_task pool_task_visit(int64_t, int64_t, struct loop *);
ABSENT pool_task pool_task_visit_int8_t(int8_t, int8_t, struct loop *);
ABSENT pool_task pool_task_visit_uint8_t(uint8_t, uint8_t, struct loop *);
ABSENT pool_task pool_task_visit_int16_t(int16_t, int16_t, struct loop *);
ABSENT pool_task pool_task_visit_int32_t(int32_t, int32_t, struct loop *);
ABSENT pool_task pool_task_visit_uint32_t(uint32_t, uint32_t, struct loop *);
ABSENT pool_task pool_task_visit_uint64_t(uint64_t, uint64_t, struct loop *);
ABSENT pool_task pool_task_add_up(size_t, size_t, struct loop *);
ABSENT pool_task pool_task_travel(int, int, struct loop *);
ABSENT pool_task pool_task_count_up(int, int, struct loop *);
#endif

#endif
