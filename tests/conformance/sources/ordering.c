/* The order in which tasks leave the queue, and that none is kept from an idle worker. */
#include "support/suite.h"

#include <limits.h>

TEST(tasks_leave_the_queue_in_arrival_order, QUEUES(2), KEEPS_ORDER) {
    struct job *running = occupy();
    int count = LESSER(ROOM, 1000);
    struct job *waiting = fill(count);
    release(running);
    assert_ran_in_order(waiting, count);
}

static int run_alone(struct job *job) {
    int *plain_count = job->data;
    return ++*plain_count;
}

TEST(one_worker_runs_a_stream_of_tasks_one_at_a_time_in_order, MAX == 1, CORE == 1) {
    enum { STREAM = 300 };
    int count = 0;
    struct job *first = new_jobs(STREAM);
    FOR_EACH (job, first, STREAM) {
        job->body = run_alone;
        job->data = &count;
        enqueue(job);
    }
    terminate();
    REPEAT (STREAM)
        assert_int_equal(first[round].future.result.work, round + 1);
}

TEST(a_failure_does_not_let_a_later_task_overtake, MAX == 1, CORE == 1) {
    enum { STREAM = 100 };
    struct job *first = new_jobs(STREAM);
    FOR_EACH (job, first, STREAM) {
        job->value = -1;
        enqueue(job);
    }
    assert_ran_in_order(first, STREAM);
}

TEST(the_highest_priority_runs_first_and_equals_keep_their_order, PRIORITY_QUEUE, QUEUES(2)) {
    const int priorities[] = {0, 5, INT_MIN, 5, INT_MAX, 0, -3};
    struct job *running = occupy();
    int count = LESSER(ROOM, 70);
    struct job *waiting = new_jobs(count);
    REPEAT (count) {
        waiting[round].priority = priorities[round % 7];
        assert_ok(round % 2 ? execute(&waiting[round]) : submit(&waiting[round]));
    }
    release(running);
    FOR_EACH (later, waiting, count) {
        AWAIT(later->runs == 1);
        FOR_EACH (earlier, waiting, later - waiting)
            assert_int_equal(earlier->turn < later->turn, earlier->priority >= later->priority);
    }
}

/* The jobs that wait, in the order in which they must run. */
struct sorted_model {
    struct job *jobs[300];
    int length;
};

static void add_to_model(struct sorted_model *model, struct job *job) {
    int at = model->length++;
    for (; at > 0 && model->jobs[at - 1]->priority < job->priority; at--)
        model->jobs[at] = model->jobs[at - 1];
    model->jobs[at] = job;
}

static struct job *take_from_model(struct sorted_model *model, int at) {
    struct job *job = model->jobs[at];
    for (model->length--; at < model->length; at++)
        model->jobs[at] = model->jobs[at + 1];
    return job;
}

static int roll(uint32_t *seed, int sides) {
    *seed = *seed * 1664525 + 1013904223;
    return (int)(*seed >> 8) % sides;
}

/* Lets the one free worker go on to its next job, which must be the model's first. */
static struct job *run_first_of_model(struct sorted_model *model, struct job *running) {
    struct job *first = take_from_model(model, 0);
    release(running);
    AWAIT(first->starts == 1);
    return first;
}

TEST(the_priority_queue_agrees_with_a_sorted_list, PRIORITY_QUEUE, QUEUES(8)) {
    uint32_t seed = 1;
    struct sorted_model model = {.length = 0};
    struct job *running = occupy();
    REPEAT (2000) {
        int move = roll(&seed, 5);
        if (model.length == 0 || (move < 3 && model.length < LESSER(ROOM, 300))) {
            struct job *job = held_job();
            job->priority = roll(&seed, 2) ? roll(&seed, 1000) - 500 : 100 * roll(&seed, 5);
            add_to_model(&model, enqueue(job));
        } else if (move % 2) {
            running = run_first_of_model(&model, running);
        } else {
            struct job *job = take_from_model(&model, roll(&seed, model.length));
            assert_ok(pool_cancel(&job->future, false));
        }
    }
    while (model.length > 0)
        running = run_first_of_model(&model, running);
}

TEST(other_queues_ignore_priority, !PRIORITY_QUEUE, QUEUES(2), KEEPS_ORDER) {
    struct job *running = occupy();
    struct job *waiting = new_jobs(2);
    waiting[1].priority = 9;
    FOR_EACH (job, waiting, 2)
        enqueue(job);
    release(running);
    assert_ran_in_order(waiting, 2);
}

/* Ends only once ABREAST runs of the job have begun together. */
static int meet_the_others(struct job *job) {
    AWAIT(job->starts >= job->value);
    return 0;
}

TEST(tasks_that_wait_for_each_other_finish_on_as_many_workers, RUNS_AT_ONCE(2)) {
    struct job *job = job_doing(meet_the_others, NULL);
    REPEAT (40) {
        job->value = (round + 1) * ABREAST;
        if (round % 8 == 7)
            await_workers_asleep();
        for (int i = 0; i < ABREAST; i++)
            assert_ok(record(job, pool_try_execute(pool, task_of(job), POOL_FOREVER)));
        assert_ok(await_idle(NULL));
    }
    assert_int_equal(job->runs, 40 * ABREAST);
}

TEST(a_worker_takes_no_more_from_the_queue_than_it_runs, RUNS_AT_ONCE(2), QUEUES(ABREAST)) {
    occupy();
    struct job *job = job_doing(meet_the_others, NULL);
    job->value = ABREAST;
    REPEAT (ABREAST)
        assert_ok(execute(job));
    release_all();
    AWAIT(job->runs == ABREAST);
}

TEST(a_batch_wakes_a_worker_for_each_task, RUNS_AT_ONCE(2), QUEUES(ABREAST)) {
    struct job *job = job_doing(meet_the_others, NULL);
    pool_task tasks[ABREAST];
    REPEAT (ABREAST)
        tasks[round] = task_of(job);
    REPEAT (4) {
        job->value = (round + 1) * ABREAST;
        job->taken += ABREAST;
        assert_ok(pool_execute_all(pool, tasks, ABREAST, &(size_t){0}));
        assert_ok(await_idle(NULL));
        await_workers_asleep();
    }
    assert_int_equal(job->runs, 4 * ABREAST);
}
