/* Producers racing shutdown. Closing the pool checks that each task had exactly one end. */
#include "support/suite.h"

enum { PRODUCERS = 3, PRODUCER_LIMIT = 2000 };

static int produce_until_shutdown(struct job *job) {
    REPEAT (PRODUCER_LIMIT) {
        int status = round % 4 ? execute(job) : submit(job);
        if (status == ESHUTDOWN)
            break;
        assert_true(status == 0 || (status == EAGAIN && ABORT_POLICY));
        if (round % 8 == 0)
            pool_cancel(&job->future, true);
        if (round % 4 == 0)
            outcome(job);
    }
    return 0;
}

static void race_producers_against(void (*shut_down)(void)) {
    REPEAT (8) {
        struct job *jobs = new_jobs(PRODUCERS);
        struct call *producers[PRODUCERS];
        for (int i = 0; i < PRODUCERS; i++)
            producers[i] = in_background(produce_until_shutdown, &jobs[i]);
        AWAIT(PEEK(jobs->taken) >= 4 * round || producers[0]->returned);
        shut_down();
        int taken = 0;
        for (int i = 0; i < PRODUCERS; i++) {
            finish(producers[i]);
            taken += jobs[i].taken;
        }
        assert_int_equal(STAT(accepted), taken);
        reopen_pool();
    }
}

static void stop_and_take_back(void) {
    pool_task pending[4];
    size_t count = pool_shutdown_now(pool, pending, 4);
    for (size_t i = 0; i < LESSER(count, 4); i++)
        job_of(&pending[i])->returns++;
}

TEST(a_task_racing_shutdown_is_either_accepted_or_refused, ANY_POOL) {
    race_producers_against(terminate);
}

TEST(a_task_racing_shutdown_now_has_exactly_one_end, ANY_POOL) {
    race_producers_against(stop_and_take_back);
}
