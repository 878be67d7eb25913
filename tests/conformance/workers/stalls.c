/* Tasks that wait, with no time-out, for tasks of their own pool. */
#include "support/suite.h"

#define CAN_STALL(count) (FRONT == MAX && QUEUES(count))
#define HELPS(count) (CAN_STALL(count) && !SIZE_IS_FIXED)

static int get_the_other(struct job *job) {
    return outcome(job->data);
}

static int hand_in_and_get_the_other(struct job *job) {
    return outcome(enqueue(job->data));
}

static int await_the_others_group(struct job *job) {
    return await_its_group(job->data);
}

static int await_the_others_lane(struct job *job) {
    return await_its_lane(job->data);
}

static int invoke_the_other(struct job *job) {
    struct job *other = job->data;
    return record(other, pool_invoke(pool, &other->future, task_of(other)));
}

/* These two take a pair of jobs. */

static int invoke_both(struct job *job) {
    struct job *pair = job->data;
    pool_future futures[2];
    FOR_EACH (each, pair, 2)
        record(each, 0);
    return pool_invoke_all(
        pool, futures, (pool_task[]){task_of(pair), task_of(pair + 1)}, 2, POOL_FOREVER);
}

static int race_both(struct job *job) {
    struct job *pair = job->data;
    pool_future futures[2];
    FOR_EACH (each, pair, 2)
        record(each, 0);
    return pool_invoke_any(
        pool, futures, (pool_task[]){task_of(pair), task_of(pair + 1)}, 2, POOL_FOREVER, NULL);
}

static int take_from_the_others_lane(struct job *job) {
    const struct job *other = job->data;
    pool_future *done = NULL;
    return pool_lane_take(pool, other->lane, &done, POOL_FOREVER);
}

static int take_any_post(struct job *job) {
    (void)job;
    pool_future *done = NULL;
    return pool_take(pool, &done, POOL_FOREVER);
}

static int post_to_the_pool(struct job *job) {
    return record(job, pool_post(pool, &job->future, task_of(job)));
}

static void set_to(struct job *held, job_action *body, void *data) {
    held->body = body;
    held->data = data;
}

/* Holds a worker in a job with this body, and has all the others wait for that job. */
static struct job *last_to_wait(job_action *body, void *data) {
    struct job *first = occupy();
    set_to(first, body, data);
    FOR_EACH (job, first + 1, FRONT - 1) {
        set_to(job, get_the_other, first);
        release(job);
    }
    return first;
}

static int answer_of(struct job *held) {
    release(held);
    assert_ok(outcome(held));
    return held->future.result.work;
}

static void let_it_wait(struct job *held) {
    release(held);
    await_workers_asleep();
}

static void assert_ran_inside(struct job *job, struct job *waiter) {
    assert_int_equal(job->runs, 1);
    assert_int_equal(job->thread, waiter->thread);
}

static void assert_ran_later(struct job *stranger, struct job *needed) {
    assert_ok(outcome(stranger));
    assert_true(stranger->turn > needed->turn);
}

TEST(a_pool_whose_workers_all_wait_grows_before_any_runs_a_task_itself, PEAK > FRONT, QUEUES(1)) {
    struct job *child = new_job();
    struct job *waiter = last_to_wait(hand_in_and_get_the_other, child);
    assert_ok(answer_of(waiter));
    assert_true(child->thread != waiter->thread);
    assert_int_equal(STAT(peak_workers), FRONT + 1);
}

TEST(a_waiter_runs_its_task_if_no_thread_can_start, PEAK > FRONT, QUEUES(1), HAS_ON_THREAD_START) {
    struct job *child = new_job();
    struct job *waiter = last_to_wait(hand_in_and_get_the_other, child);
    set_probe(THREAD_START, refuse_to_start);
    assert_ok(answer_of(waiter));
    assert_ran_inside(child, waiter);
}

TEST(when_every_worker_waits_a_get_runs_its_task_and_no_stranger, HELPS(2)) {
    struct job *child = new_job();
    struct job *waiter = last_to_wait(hand_in_and_get_the_other, child);
    struct job *stranger = fill(1);
    assert_ok(answer_of(waiter));
    assert_ran_inside(child, waiter);
    assert_ran_later(stranger, child);
    assert_int_equal(child->befores + child->afters, HAS_BEFORE_TASK + HAS_AFTER_TASK);
}

TEST(so_do_the_invoke_calls, HELPS(2)) {
    static job_action *const calls[] = {invoke_the_other, invoke_both, race_both};
    REPEAT (3) {
        struct job *pair = new_jobs(2);
        struct job *waiter = last_to_wait(calls[round], pair);
        assert_ok(answer_of(waiter));
        assert_ran_inside(pair, waiter);
        assert_int_equal(pair[1].runs, calls[round] == invoke_both);
        assert_ok(await_idle(NULL));
    }
}

TEST(
    a_waiter_runs_nothing_while_another_worker_may_yet_come, HELPS(1), FRONT > 1, !STEALING_QUEUE) {
    struct job *child = new_job();
    struct job *busy = occupy();
    enqueue(child);
    FOR_EACH (job, busy + 1, FRONT - 1) {
        set_to(job, get_the_other, child);
        let_it_wait(job);
    }
    assert_int_equal(child->starts, 0);
    release(busy);
    assert_ok(outcome(child));
    assert_ran_inside(child, busy);
}

static int get_the_other_within_an_hour(struct job *job) {
    struct job *other = job->data;
    return pool_get(&other->future, HOUR);
}

TEST(a_wait_with_a_time_out_runs_nothing, CAN_STALL(1)) {
    struct job *child = new_job();
    struct job *waiter = last_to_wait(get_the_other_within_an_hour, child);
    enqueue(child);
    let_it_wait(waiter);
    assert_ok(pool_cancel(&child->future, false));
    assert_int_equal(answer_of(waiter), ECANCELED);
}

TEST(every_waiter_runs_its_task_at_the_same_time, HELPS(FRONT), FRONT > 1) {
    struct job *waiters = occupy();
    struct job *children = new_jobs(FRONT);
    REPEAT (FRONT) {
        children[round].held = true;
        set_to(&waiters[round], get_the_other, enqueue(&children[round]));
    }
    FOR_EACH (job, waiters, FRONT)
        release(job);
    FOR_EACH (job, children, FRONT)
        AWAIT(job->starts == 1);
}

TEST(a_waiter_runs_a_timer_once_it_is_due, HELPS(1), TIMERS) {
    struct job *timer = new_job();
    struct job *waiter = last_to_wait(get_the_other, timer);
    int64_t due = schedule(timer, BRIEFLY);
    release(waiter);
    elapse(BRIEFLY);
    assert_ok(answer_of(waiter));
    assert_ran_inside(timer, waiter);
    assert_true(timer->started_at >= due);
}

static int hand_in_the_other_patiently(struct job *job) {
    return submit_patiently(job->data);
}

TEST(a_worker_that_waits_for_room_counts_as_waiting, HELPS(1), SATURABLE, FRONT > 1) {
    struct job *first = occupy();
    struct job *queued = fill(CAPACITY);
    FOR_EACH (job, first + 1, FRONT - 1) {
        set_to(job, hand_in_the_other_patiently, new_job());
        release(job);
    }
    set_to(first, get_the_other, queued);
    assert_ok(answer_of(first));
    assert_ran_inside(queued, first);
}

static int have_the_other_stolen_and_join_it(struct job *job) {
    struct job *fork = job->data;
    record(fork, 0);
    pool_fork(&fork->future, task_of(fork));
    AWAIT(fork->starts == 1);
    return pool_join(&fork->future);
}

TEST(a_worker_that_waits_in_a_join_counts_as_waiting, STEALING_QUEUE, GROUPS, HELPS(1), MAX > 1) {
    struct job *bystanders = hold_workers(MAX - 2);
    struct job *fork = job_doing(await_the_others_group, member(new_group(), new_job()));
    fork->held = true;
    struct job *forker = enqueue(job_doing(have_the_other_stolen_and_join_it, fork));
    AWAIT(fork->starts == 1);
    struct job *next = new_job();
    assert_ok(follow(((struct job *)fork->data)->group, next));
    FOR_EACH (job, bystanders, MAX - 2)
        set_to(job, get_the_other, forker);
    release_all();
    assert_ok(answer_of(forker));
    assert_ran_inside(next, fork);
}

TEST(a_task_that_its_submitter_runs_may_wait_while_every_worker_waits_for_it, HELPS(1), SATURABLE,
    CALLER_RUNS_POLICY) {
    struct job *guest = held_job();
    struct job *waiter = last_to_wait(get_the_other, guest);
    struct job *queued = fill(CAPACITY);
    set_to(guest, get_the_other, queued);
    struct call *caller = blocked_in(submit, guest);
    release(guest);
    assert_ok(answer_of(waiter));
    assert_ok(finish(caller));
    assert_ran_inside(queued, guest);
}

TEST(every_worker_may_wait_for_a_task_that_is_yet_to_be_accepted, HELPS(1), SATURABLE) {
    struct job *late = new_job();
    struct job *waiter = last_to_wait(get_the_other, late);
    struct job *strangers = fill(CAPACITY);
    struct call *producer = blocked_in(submit_patiently, late);
    let_it_wait(waiter);
    assert_int_equal(strangers->starts, 0);
    assert_ok(pool_cancel(&strangers->future, false));
    assert_ok(finish(producer));
    assert_ok(answer_of(waiter));
    assert_ran_inside(late, waiter);
}

/* Groups. */

TEST(when_every_worker_waits_a_group_wait_runs_members_and_no_stranger, GROUPS, HELPS(3)) {
    struct job *members = new_jobs(2);
    struct job *waiter = last_to_wait(await_the_others_group, members);
    struct job *stranger = fill(1);
    enqueue(member(new_group(), members));
    assert_ok(execute(member(members->group, members + 1)));
    assert_ok(answer_of(waiter));
    FOR_EACH (job, members, 2) {
        assert_ran_inside(job, waiter);
        assert_ran_later(stranger, job);
    }
}

TEST(it_runs_next_too_and_the_groups_that_its_members_follow, GROUPS, HELPS(0)) {
    struct job *inner = member(new_group(), new_job());
    struct job *outer = new_job();
    struct job *waiter = last_to_wait(await_the_others_group, inner);
    assert_ok(follow(new_group(), inner));
    assert_ok(follow(inner->group, outer));
    assert_ok(answer_of(waiter));
    assert_ran_inside(inner, waiter);
    assert_ran_inside(outer, waiter);
}

static int add_the_other_and_await_its_group(struct job *job) {
    assert_ok(execute(job->data));
    return await_its_group(job->data);
}

TEST(in_a_stealing_pool_a_group_wait_runs_its_members_at_once, GROUPS, STEALING_QUEUE, QUEUES(2)) {
    struct job *waiter = occupy();
    struct job *stranger = fill(1);
    struct job *child = member(new_group(), new_job());
    set_to(waiter, add_the_other_and_await_its_group, child);
    assert_ok(answer_of(waiter));
    assert_ran_inside(child, waiter);
    assert_ran_later(stranger, child);
}

/* Lanes. */

TEST(when_every_worker_waits_a_waiter_runs_those_before_its_task_on_a_lane, LANES, HELPS(4)) {
    static job_action *const calls[] = {
        get_the_other, await_the_others_lane, take_from_the_others_lane, await_the_others_group};
    REPEAT (3 + GROUPS) {
        struct job *last = member(GROUPS ? new_group() : NULL, new_job());
        struct job *waiter = last_to_wait(calls[round], on_lane(new_lane(1, 0), last));
        struct job *stranger = fill_lane(new_lane(1, 0), 1);
        struct job *earlier = fill_lane(last->lane, 2);
        assert_ok(post_in_order(last, 0));
        assert_ok(answer_of(waiter));
        assert_ran_in_order(earlier, 2);
        assert_ran_inside(earlier, waiter);
        assert_ran_inside(last, waiter);
        assert_ran_later(stranger, last);
        reopen_pool();
    }
}

TEST(a_post_that_comes_behind_a_ready_task_reaches_a_waiting_worker, LANES, HELPS(2)) {
    REPEAT (1 + COMPLETIONS) {
        struct job *post = on_lane(new_lane(1, 0), new_job());
        struct job *waiter = last_to_wait(round ? take_any_post : take_from_the_others_lane, post);
        struct job *earlier = fill_lane(post->lane, 1);
        let_it_wait(waiter);
        assert_int_equal(earlier->starts, 0);
        assert_ok(round ? post_to_the_pool(post) : post_in_order(post, 0));
        assert_ok(answer_of(waiter));
        assert_ran_inside(earlier, waiter);
        assert_ok(await_idle(NULL));
    }
}

/* Starts a held job on the lane, which then does this with the other. */
static struct job *start_on(pool_lane *lane, job_action *body, struct job *other) {
    struct job *job = on_lane(lane, job_doing(body, other));
    job->held = true;
    return start(job);
}

TEST(a_wait_for_a_task_behind_the_waiter_on_its_lane_drops_that_task, LANES, QUEUES(2)) {
    struct job *later = on_lane(new_lane(1, 0), new_job());
    struct job *waiter = start_on(later->lane, hand_in_and_get_the_other, later);
    struct job *between = fill_lane(later->lane, 1);
    assert_int_equal(answer_of(waiter), EDEADLK);
    assert_dropped(later);
    assert_ok(outcome(between));
}

TEST(invoke_on_the_callers_own_lane_takes_its_task_back, LANES, QUEUES(1)) {
    struct job *later = on_lane(new_lane(1, 0), new_job());
    assert_int_equal(answer_of(start_on(later->lane, invoke_the_other, later)), EDEADLK);
    assert_untouched(later);
}

TEST(a_batch_on_the_callers_own_lane_is_dropped, LANES, QUEUES(2)) {
    REPEAT (2) {
        pool_lane *lane = new_lane(1, 0);
        struct job *pair = new_jobs(2);
        FOR_EACH (job, pair, 2)
            on_lane(lane, job);
        assert_int_equal(answer_of(start_on(lane, round ? race_both : invoke_both, pair)), EDEADLK);
        assert_int_equal(pair[0].drops + pair[1].drops, 2);
    }
}

TEST(a_race_gives_up_on_its_callers_lane_only_once_the_rest_have_failed, LANES, HELPS(2)) {
    REPEAT (2) {
        struct job *held_up = on_lane(new_lane(1, 0), new_job());
        struct job *free_to_run = round ? failing_job() : new_job();
        assert_int_equal(
            answer_of(start_on(held_up->lane, race_both, held_up)), round ? EDEADLK : 0);
        assert_int_equal(free_to_run->runs, 1);
        assert_int_equal(held_up->drops, 1);
    }
}

TEST(of_two_tasks_that_hold_up_a_lane_the_second_to_wait_gives_up, LANES, RUNS_AT_ONCE(2),
    QUEUES(2)) {
    static job_action *const calls[] = {get_the_other, await_the_others_group};
    REPEAT (1 + GROUPS) {
        pool_lane *lane = new_lane(2, 0);
        struct job *later = new_jobs(2);
        struct job *first = start_on(lane, calls[round], later);
        struct job *second = start_on(lane, calls[round], later + 1);
        FOR_EACH (job, later, 2)
            enqueue(member(GROUPS ? new_group() : NULL, on_lane(lane, job)));
        let_it_wait(first);
        assert_int_equal(answer_of(second), EDEADLK);
        assert_dropped(later + 1);
        assert_ok(answer_of(first));
    }
}

TEST(a_waiter_notices_a_post_that_comes_later_to_the_lane_that_it_holds_up, LANES, QUEUES(1)) {
    struct job *post = on_lane(new_lane(1, 0), new_job());
    struct job *taker = start_on(post->lane, take_from_the_others_lane, post);
    let_it_wait(taker);
    assert_ok(post_in_order(post, 0));
    assert_int_equal(answer_of(taker), EDEADLK);
    assert_int_equal(state_of(take_in_order(post->lane)), POOL_CANCELLED);
}

TEST(and_a_member_that_does, LANES, GROUPS, RUNS_AT_ONCE(2), QUEUES(1)) {
    struct job *running = start(member(new_group(), held_job()));
    struct job *later = member(running->group, on_lane(new_lane(1, 0), new_job()));
    struct job *waiter = start_on(later->lane, await_the_others_group, later);
    let_it_wait(waiter);
    assert_int_equal(outcome(enqueue(later)), ECANCELED);
    release(running);
    assert_int_equal(answer_of(waiter), EDEADLK);
    assert_int_equal(running->runs, 1);
}

TEST(a_race_gives_up_on_two_lanes_that_its_caller_holds_up, LANES, HELPS(4)) {
    struct job *pair = new_jobs(2);
    FOR_EACH (job, pair, 2)
        on_lane(new_lane(1, 0), job);
    struct job *inner = on_lane(pair[0].lane, job_doing(race_both, pair));
    struct job *outer = on_lane(pair[1].lane, job_doing(hand_in_and_get_the_other, inner));
    assert_ok(answer_of(last_to_wait(hand_in_and_get_the_other, outer)));
    assert_int_equal(inner->future.result.work, EDEADLK);
    assert_int_equal(pair[0].drops + pair[1].drops, 2);
}

/* Makes the last group wait for the first, through so many `next` links. */
static void chain_groups(pool_group *first, int links, pool_group *last) {
    REPEAT (links) {
        pool_group *nearer = round == links - 1 ? last : new_group();
        assert_ok(follow(first, member(nearer, new_job())));
        first = nearer;
    }
}

TEST(a_waiter_notices_that_it_holds_up_a_group_that_its_own_follows, LANES, GROUPS, RUNS_AT_ONCE(2),
    QUEUES(3)) {
    enum { FOLLOWER_COMES_LATE, FOLLOWER_IS_SECOND, MEMBER_COMES_LATE, CASES };
    REPEAT (3 * CASES) {
        int order = round % CASES;
        int links = round / CASES;
        struct job *running = start(member(new_group(), held_job()));
        pool_group *near = order == FOLLOWER_COMES_LATE ? running->group : new_group();
        pool_group *far = order == MEMBER_COMES_LATE ? running->group : new_group();
        struct job *next = member(near, new_job());
        struct job *later = member(far, on_lane(new_lane(1, 0), new_job()));
        struct job *awaited = member(links > 0 ? new_group() : near, new_job());
        struct job *waiter = start_on(later->lane, await_the_others_group, awaited);
        if (order == FOLLOWER_IS_SECOND)
            chain_groups(running->group, 1, near);
        if (order != MEMBER_COMES_LATE)
            enqueue(later);
        if (order != FOLLOWER_COMES_LATE)
            assert_ok(follow(far, next));
        chain_groups(near, links, awaited->group);
        let_it_wait(waiter);
        if (order == MEMBER_COMES_LATE)
            enqueue(later);
        if (order == FOLLOWER_COMES_LATE)
            assert_ok(follow(far, next));
        assert_int_equal(outcome(later), ECANCELED);
        release(running);
        assert_int_equal(answer_of(waiter), EDEADLK);
        assert_dropped(later);
        assert_ok(await_idle(NULL));
        assert_int_equal(next->runs, 1);
    }
}

TEST(a_waiter_notices_a_dependent_that_comes_later_and_needs_what_it_holds_up, LANES, GROUPS,
    DEPENDENCIES, RUNS_AT_ONCE(2), QUEUES(2)) {
    REPEAT (2) {
        struct job *running = start(member(new_group(), on_lane(new_lane(1, 0), held_job())));
        struct job *later = on_lane(new_lane(1, 0), new_job());
        struct job *waiter =
            start_on(later->lane, round ? await_the_others_lane : await_the_others_group, running);
        enqueue(later);
        let_it_wait(waiter);
        struct job *tail = new_job();
        put_after(later, round ? on_lane(running->lane, tail) : member(running->group, tail));
        assert_int_equal(outcome(tail), ECANCELED);
        release(running);
        assert_int_equal(answer_of(waiter), EDEADLK);
        assert_dropped(later);
    }
}

TEST(a_group_wait_that_has_given_up_says_so_even_after_the_time_limit, LANES, GROUPS, !REAL_CLOCK,
    TIMERS, RUNS_AT_ONCE(2), QUEUES(2)) {
    pool_group *group = new_group();
    group->time_limit = HOUR;
    struct job *timer = new_job();
    schedule(timer, 2 * HOUR);
    start(member(group, job_doing(get_the_other, timer)));
    struct job *later = member(group, on_lane(new_lane(1, 0), new_job()));
    struct job *waiter = start_on(later->lane, await_the_others_group, later);
    enqueue(later);
    let_it_wait(waiter);
    assert_int_equal(outcome(later), ECANCELED);
    REPEAT (2)
        elapse(HOUR);
    assert_int_equal(answer_of(waiter), EDEADLK);
}

TEST(a_waiter_notices_an_ancestor_that_comes_later_to_the_lane_that_it_holds_up, LANES,
    DEPENDENCIES, RUNS_AT_ONCE(2), QUEUES(2)) {
    REPEAT (2) {
        struct job *head = start(held_job());
        struct job *middle = put_after(head, on_lane(new_lane(1, 0), new_job()));
        struct job *tail = put_after(middle, on_lane(new_lane(1, 0), new_job()));
        struct job *waiter =
            start_on(middle->lane, round ? await_the_others_lane : get_the_other, tail);
        let_it_wait(waiter);
        release(head);
        assert_int_equal(answer_of(waiter), EDEADLK);
        assert_dropped(middle);
        assert_dropped(tail);
    }
}

TEST(a_waiter_runs_a_timer_on_a_lane_once_it_is_due, LANES, TIMERS, HELPS(1)) {
    static job_action *const calls[] = {
        get_the_other, await_the_others_lane, await_the_others_group};
    REPEAT (2 + GROUPS) {
        struct job *timer = member(GROUPS ? new_group() : NULL, new_job());
        struct job *waiter = last_to_wait(calls[round], on_lane(new_lane(1, 0), timer));
        int64_t due = schedule(timer, BRIEFLY);
        release(waiter);
        elapse(BRIEFLY);
        assert_ok(answer_of(waiter));
        assert_ran_inside(timer, waiter);
        assert_true(timer->started_at >= due);
        reopen_pool();
    }
}

TEST(a_wait_for_a_timer_on_the_waiters_own_lane_drops_it, LANES, TIMERS, QUEUES(1)) {
    struct job *timer = on_lane(new_lane(1, 0), new_job());
    struct job *waiter = start_on(timer->lane, get_the_other, timer);
    schedule(timer, BRIEFLY);
    release(waiter);
    elapse(BRIEFLY);
    assert_int_equal(answer_of(waiter), EDEADLK);
    assert_dropped(timer);
}

/* Posts. */

TEST(when_every_worker_waits_a_take_runs_a_post_and_no_stranger, COMPLETIONS, HELPS(3)) {
    struct job *waiter = last_to_wait(take_any_post, NULL);
    struct job *stranger = enqueue(on_lane(LANES ? new_lane(1, 0) : NULL, new_job()));
    let_it_wait(waiter);
    fill(1);
    struct job *post = new_job();
    assert_ok(post_to_the_pool(post));
    assert_ok(answer_of(waiter));
    assert_ran_inside(post, waiter);
    assert_ran_later(stranger, post);
}

static int post_the_other_and_take(struct job *job) {
    assert_ok(post_to_the_pool(job->data));
    return take_any_post(job);
}

TEST(a_post_that_a_taker_runs_may_post_and_take, COMPLETIONS, HELPS(1)) {
    struct job *inner = job_doing(post_the_other_and_take, new_job());
    assert_ok(answer_of(last_to_wait(post_the_other_and_take, inner)));
    assert_ok(inner->future.result.work);
}

TEST(a_take_gives_up_on_a_post_behind_it_on_its_lane, COMPLETIONS, LANES, QUEUES(2)) {
    REPEAT (2) {
        struct job *post = on_lane(new_lane(1, 0), new_job());
        struct job *taker =
            on_lane(post->lane, job_doing(round ? take_any_post : post_the_other_and_take, post));
        assert_ok(post_to_the_pool(taker));
        if (round) {
            AWAIT(taker->starts == 1);
            await_workers_asleep();
            assert_ok(post_to_the_pool(post));
        }
        assert_int_equal(answer_of(taker), EDEADLK);
        assert_int_equal(state_of(post), POOL_CANCELLED);
        post->returns++; /* in the place of a drop call */
        assert_ok(take_any_post(NULL));
        assert_ok(take_any_post(NULL));
    }
}

static int post_both_and_take(struct job *job) {
    struct job *pair = job->data;
    FOR_EACH (each, pair, 2)
        assert_ok(post_to_the_pool(each));
    return take_any_post(job);
}

TEST(and_on_posts_behind_it_on_two_lanes, COMPLETIONS, LANES, HELPS(4)) {
    struct job *pair = new_jobs(2);
    FOR_EACH (job, pair, 2)
        on_lane(new_lane(1, 0), job);
    struct job *inner = on_lane(pair[0].lane, job_doing(post_both_and_take, pair));
    struct job *outer = on_lane(pair[1].lane, job_doing(hand_in_and_get_the_other, inner));
    assert_ok(answer_of(last_to_wait(hand_in_and_get_the_other, outer)));
    assert_int_equal(inner->future.result.work, EDEADLK);
    FOR_EACH (job, pair, 2) {
        assert_ok(take_any_post(NULL));
        job->returns += state_of(job) == POOL_CANCELLED;
    }
    assert_int_equal(pair[0].runs + pair[1].runs, 1);
}

TEST(and_when_the_only_other_post_is_one_that_it_runs_inside, COMPLETIONS, LANES, HELPS(3)) {
    struct job *post = on_lane(new_lane(1, 0), new_job());
    struct job *inner = on_lane(post->lane, job_doing(post_the_other_and_take, post));
    struct job *outer = job_doing(hand_in_and_get_the_other, inner);
    assert_ok(answer_of(last_to_wait(post_the_other_and_take, outer)));
    assert_int_equal(inner->future.result.work, EDEADLK);
    assert_int_equal(state_of(post), POOL_CANCELLED);
    post->returns++;
    assert_ok(take_any_post(NULL));
}

TEST(and_on_a_post_that_waits_for_room_on_its_lane, COMPLETIONS, LANES, BLOCK_POLICY, QUEUES(1)) {
    REPEAT (2) {
        struct job *post = on_lane(new_lane(1, 1), new_job());
        struct job *taker = start_on(post->lane, take_any_post, NULL);
        if (round)
            let_it_wait(taker);
        struct call *poster = (round ? in_background : blocked_in)(post_to_the_pool, post);
        assert_int_equal(answer_of(taker), EDEADLK);
        assert_ok(finish(poster));
        assert_ok(take_any_post(NULL));
        assert_int_equal(post->runs, 1);
    }
}

TEST(a_take_does_not_count_on_a_post_that_waits_for_the_room_of_those_behind_it, COMPLETIONS, LANES,
    BLOCK_POLICY, SATURABLE, HELPS(2)) {
    pool_lane *lane = new_lane(1, 0);
    struct job *taker = start_on(lane, take_any_post, NULL);
    hold_workers(MAX - 1);
    struct job *post = on_lane(lane, new_job());
    assert_ok(post_to_the_pool(post));
    fill_lane(lane, CAPACITY - 1);
    struct call *poster = blocked_in(post_to_the_pool, new_job());
    assert_int_equal(answer_of(taker), EDEADLK);
    assert_int_equal(state_of(post), POOL_CANCELLED);
    post->returns++;
    release_all();
    assert_ok(finish(poster));
    REPEAT (2)
        assert_ok(take_any_post(NULL));
}

TEST(but_not_while_another_post_may_end, COMPLETIONS, LANES, RUNS_AT_ONCE(2), QUEUES(2)) {
    struct job *other = held_job();
    assert_ok(post_to_the_pool(other));
    AWAIT(other->starts == 1);
    struct job *post = on_lane(new_lane(1, 0), new_job());
    struct job *taker = start_on(post->lane, post_the_other_and_take, post);
    let_it_wait(taker);
    release(other);
    assert_ok(answer_of(taker));
    assert_ok(take_any_post(NULL));
    assert_int_equal(post->runs, 1);
}

TEST(a_take_runs_a_post_that_came_while_a_timer_was_due, COMPLETIONS, DELAY_QUEUE, HELPS(2),
    REAL_CLOCK) {
    struct job *post = new_job();
    struct job *waiter = last_to_wait(post_the_other_and_take, post);
    schedule(new_job(), 1);
    pass_time(1);
    assert_ok(answer_of(waiter));
    assert_ran_inside(post, waiter);
}

/* Where a waiter may not run what it needs. */

TEST(under_single_a_get_drops_its_task_and_no_other, SIZE_IS_FIXED, QUEUES(2)) {
    struct job *child = new_job();
    struct job *waiter = last_to_wait(hand_in_and_get_the_other, child);
    struct job *stranger = fill(1);
    assert_int_equal(answer_of(waiter), EDEADLK);
    assert_dropped(child);
    assert_ok(outcome(stranger));
}

TEST(under_single_a_get_drops_even_a_distant_timer, SIZE_IS_FIXED, TIMERS, QUEUES(1)) {
    struct job *timer = new_job();
    struct job *waiter = last_to_wait(get_the_other, timer);
    schedule(timer, HOUR);
    assert_int_equal(answer_of(waiter), EDEADLK);
    assert_dropped(timer);
}

TEST(under_single_invoke_takes_its_task_back, SIZE_IS_FIXED, QUEUES(1)) {
    struct job *child = new_job();
    assert_int_equal(answer_of(last_to_wait(invoke_the_other, child)), EDEADLK);
    assert_untouched(child);
}

TEST(under_single_a_wait_for_a_group_or_lane_drops_its_tasks, SIZE_IS_FIXED, GROUPS, LANES,
    QUEUES(3)) {
    REPEAT (2) {
        struct job *pair = new_jobs(2);
        struct job *waiter =
            last_to_wait(round ? await_the_others_lane : await_the_others_group, pair);
        struct job *stranger = fill_lane(new_lane(1, 0), 1);
        enqueue(member(new_group(), on_lane(new_lane(1, 0), pair)));
        enqueue(member(pair->group, on_lane(pair->lane, pair + 1)));
        assert_int_equal(answer_of(waiter), EDEADLK);
        FOR_EACH (job, pair, 2)
            assert_dropped(job);
        assert_ok(outcome(stranger));
    }
}

static int invoke_itself(struct job *job) {
    volatile char frame[16 * 1024]; /* ThreadSanitizer can follow only so many calls */
    frame[0] = 0;
    pool_future future;
    int status = record(job, pool_invoke(pool, &future, task_of(job)));
    return frame[0] + (status ? status : future.result.work);
}

TEST(waits_that_nest_without_end_are_refused_before_the_stack_ends, HELPS(1),
    STACK_SIZE >= 256L * 1024 && STACK_SIZE <= 64L * 1024 * 1024) {
    struct job *endless = job_doing(invoke_itself, NULL);
    assert_ok(answer_of(last_to_wait(hand_in_and_get_the_other, endless)));
    assert_int_equal(endless->future.result.work, EDEADLK);
    assert_true(endless->runs > 4);
}

static int have_every_worker_wait(struct job *job) {
    (void)job;
    release_all();
    await_workers_asleep();
    return 0;
}

TEST(every_worker_may_wait_for_a_group_whose_last_member_is_being_dropped, GROUPS, QUEUES(2)) {
    struct job *first = occupy();
    struct job *part = fill_group(new_group(), 1);
    part->on_drop = have_every_worker_wait;
    fill(1);
    FOR_EACH (job, first, FRONT) {
        job->body = await_the_others_group;
        job->data = part;
    }
    pool_group_cancel(pool, part->group, false);
    FOR_EACH (job, first, FRONT) {
        assert_ok(outcome(job));
        assert_int_equal(job->future.result.work, ECANCELED);
    }
}
