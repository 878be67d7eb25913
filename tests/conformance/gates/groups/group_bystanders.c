/* A cancel does no work for what it leaves alone. That is kept in memory which faults meanwhile. */
#include "support/suite.h"

#if ON_POSIX
#include <sys/mman.h>

enum { BYSTANDERS = 6 };

struct bystanders {
    pool_group groups[BYSTANDERS];
    pool_lane lanes[BYSTANDERS];
    pool_future futures[BYSTANDERS];
};

static struct bystanders *new_bystanders(void) {
    struct bystanders *all =
        mmap(NULL, sizeof *all, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    assert_true(all != MAP_FAILED);
    return all;
}

static void cancel_without_touching(struct bystanders *all, pool_group *group) {
    assert_ok(mprotect(all, sizeof *all, PROT_NONE));
    pool_group_cancel(pool, group, true);
    assert_ok(mprotect(all, sizeof *all, PROT_READ | PROT_WRITE));
}

static void free_bystanders(struct bystanders *all) {
    release_all();
    assert_ok(await_idle(NULL));
    assert_ok(munmap(all, sizeof *all));
}

TEST(cancelling_a_group_again_does_not_visit_its_members, GROUPS, QUEUES(6)) {
    occupy();
    struct bystanders *children = new_bystanders();
    struct job *report = member(new_group(), new_job());
    REPEAT (BYSTANDERS) {
        fill_group(&children->groups[round], 1);
        assert_ok(follow(&children->groups[round], report));
    }
    pool_group_cancel(pool, report->group, true);
    cancel_without_touching(children, report->group);
    free_bystanders(children);
    assert_int_equal(report->runs, BYSTANDERS);
}

static int submit_with_the_future_in_data(struct job *job) {
    return record(job, pool_try_submit(pool, job->data, task_of(job), POOL_FOREVER));
}

TEST(cancelling_a_group_neither_visits_nor_wakes_those_who_wait_on_lanes, GROUPS, LANES, QUEUES(7),
    !CHECKS) {
    occupy();
    struct bystanders *all = new_bystanders();
    struct call *calls[BYSTANDERS];
    long sleeps[BYSTANDERS];
    REPEAT (BYSTANDERS) {
        pool_lane *lane = &all->lanes[round];
        lane->capacity = 1;
        fill_lane(lane, 1);
        struct job *job = on_lane(lane, job_doing(NULL, &all->futures[round]));
        calls[round] = blocked_in(submit_with_the_future_in_data, member(&all->groups[round], job));
        sleeps[round] = times_slept(calls[round]->thread);
    }
    struct job *job = fill_group(new_group(), 1);
    cancel_without_touching(all, job->group);
    assert_dropped(job);
    REPEAT (BYSTANDERS)
        assert_int_equal(times_slept(calls[round]->thread), sleeps[round]);
    release_all();
    REPEAT (BYSTANDERS)
        assert_ok(finish(calls[round]));
    free_bystanders(all);
}
#endif
