/* pool_for: which threads run the pieces, and where a loop may be started. */
#include "support/suite.h"

/* One that ends only if core_size threads work on it at once. */
static struct loop *crowded_loop(void) {
    return new_loop(4L * GREATER(CORE, 1), 1, wait_for_all_threads);
}

static void assert_ran_on(const struct loop *loop, int thread) {
    assert_int_equal(threads_in(loop), 1);
    assert_int_equal(loop->pieces->thread, thread);
}

TEST(a_loop_gets_core_size_threads_whether_workers_are_unborn_spinning_or_asleep, HELPED_LOOPS) {
    REPEAT (12) {
        forget_loops();
        struct loop *loop = crowded_loop();
        assert_loop_succeeds(loop);
        assert_int_equal(threads_in(loop), CORE);
        if (round % 4 == 3)
            await_workers_asleep();
    }
    assert_true(STAT(peak_workers) <= CORE);
}

TEST(a_loop_takes_no_more_than_core_size_threads_however_many_are_idle, LOOPS,
    PEAK <= THREAD_LIMIT) {
    grow_to_peak();
    release_all();
    assert_ok(await_idle(NULL));
    struct loop *loop = held_loop(4L * PEAK);
    struct call *caller = in_background(run_its_loop, job_running(loop));
    await_pieces(loop, loop->most_abreast);
    await_workers_asleep();
    assert_int_equal(loop->begun, loop->most_abreast);
    release(loop->gate);
    assert_ok(finish(caller));
}

TEST(workers_that_fall_idle_join_a_loop_under_way, HELPED_LOOPS, QUEUES(0)) {
    struct job *running = occupy();
    struct loop *loop = held_loop(4L * CORE);
    struct call *caller = in_background(run_its_loop, job_running(loop));
    if (LEAVES_LOOPS) /* a worker that fell idle before the loop began might retire */
        assert_blocked(caller);
    REPEAT (CORE - !LEAVES_LOOPS) {
        await_pieces(loop, round + !LEAVES_LOOPS);
        release(&running[round]);
    }
    await_pieces(loop, CORE);
    release(loop->gate);
    assert_ok(finish(caller));
    assert_covered(loop, 0, (uint64_t)loop->length);
}

TEST(in_a_full_pool_the_caller_runs_every_piece_and_no_queued_task, LOOPS, !LEAVES_LOOPS,
    QUEUES(1)) {
    if (SATURABLE) {
        saturate();
    } else {
        occupy();
        fill(BACKLOG);
    }
    int queued = STAT(queued);
    struct loop *loop = new_loop(1000, 0, NULL);
    assert_loop_succeeds(loop);
    assert_ran_on(loop, thread_id());
    assert_int_equal(STAT(queued), queued);
    assert_int_equal(STAT(saturated), 0);
}

TEST(a_loop_finishes_when_no_worker_can_start, LOOPS, !LEAVES_LOOPS, STARTS_LAZILY) {
    fail_requests_from(ANY_RESOURCE, 1);
    struct loop *loop = new_loop(1000, 0, NULL);
    assert_loop_succeeds(loop);
    stop_failing();
    assert_ran_on(loop, thread_id());
    assert_int_equal(STAT(workers), 0);
}

/* The piece that begins at *data waits until all others have ended. */
static int outlast_the_others(struct loop *loop, const struct piece *piece) {
    if (piece->begin == *(uint64_t *)loop->data)
        AWAIT(PEEK(loop->ended) == loop->length - 1);
    return 0;
}

TEST(one_slow_piece_holds_up_no_other, HELPED_LOOPS) {
    for (uint64_t slow = 0; slow < 16; slow++) {
        forget_loops();
        struct loop *loop = new_loop(16, 1, outlast_the_others);
        loop->data = &slow;
        assert_loop_succeeds(loop);
    }
}

TEST(a_loop_allocates_nothing_but_the_workers_that_it_starts, LOOPS, CORE <= THREAD_LIMIT) {
    long allocations = allocations_made();
    long threads = threads_started();
    REPEAT (20) {
        forget_loops();
        assert_loop_succeeds(crowded_loop());
        assert_ok(pool_for(
            pool, NULL, pool_task_add_up(0, 1 << (round % 2 ? 10 : 19), new_loop(0, 0, NULL)), 0));
    }
    long for_each = METRICS ? 2 : 1; /* a seat, and its histograms */
    assert_true(allocations_made() - allocations <= for_each * (threads_started() - threads));
}

static int fail_with_company(struct loop *loop, const struct piece *piece) {
    return wait_for_all_threads(loop, piece) - 1;
}

TEST(pieces_meet_no_hook_or_counter, LOOPS, CORE <= THREAD_LIMIT) {
    assert_loop_succeeds(crowded_loop());
    struct loop *failing = crowded_loop();
    failing->body = fail_with_company;
    assert_int_equal(run_loop(failing), EIO);
    terminate();
    assert_int_equal(run_loop(crowded_loop()), ESHUTDOWN);
    assert_int_equal(STAT(accepted) + STAT(completed) + STAT(failed), 0);
    assert_int_equal(STAT(dropped) + STAT(rejected) + STAT(saturated), 0);
    assert_int_equal(hooks_around_other_tasks(), 0);
}

static int look_around_a_piece(struct loop *loop, const struct piece *piece) {
    assert_ptr_equal(pool_current(), pool);
    assert_int_equal(piece->worker == -1, piece->thread == *(int *)loop->data);
    assert_true(piece->worker < MAX);
    assert_false(pool_stop_requested());
    assert_int_equal(pool_await_idle(pool, POOL_FOREVER), EDEADLK);
    assert_int_equal(pool_await_termination(pool, POOL_FOREVER), EDEADLK);
    assert_int_equal(pool_destroy(pool), EDEADLK);
    return wait_for_all_threads(loop, piece);
}

TEST(on_any_thread_a_piece_is_inside_the_pool, LOOPS, CORE <= THREAD_LIMIT) {
    struct loop *loop = crowded_loop();
    loop->body = look_around_a_piece;
    loop->data = &(int){thread_id()};
    assert_loop_succeeds(loop);
    assert_ptr_equal(pool_current(), NULL);
}

TEST(a_loop_inside_a_task_gets_the_other_workers, LOOPS, CORE <= THREAD_LIMIT) {
    struct loop *loop = crowded_loop();
    struct job *job = job_running(loop);
    assert_ok(result_of(job));
    assert_covered(loop, 0, (uint64_t)loop->length);
    REPEAT (loop->begun)
        assert_int_equal(
            loop->pieces[round].worker == job->worker, loop->pieces[round].thread == job->thread);
}

TEST(a_loop_inside_a_task_finishes_alone_and_runs_no_queued_task, LOOPS, QUEUES(1)) {
    struct job *job = occupy();
    struct job *waiting = fill(1);
    struct loop *loop = new_loop(1000, 0, NULL);
    job->body = run_its_loop;
    job->data = loop;
    waiting->held = true;
    release(job);
    assert_ok(outcome(job));
    assert_ran_on(loop, job->thread);
}

/* Runs the job `data` in a fork. */
static int fork_the_job(struct job *job) {
    struct job *child = job->data;
    pool_future future;
    record(child, 0);
    pool_fork(&future, task_of(child));
    assert_ok(pool_join(&future));
    return future.result.work;
}

TEST(a_fork_may_start_a_loop, LOOPS, STEALING_QUEUE, CORE <= THREAD_LIMIT) {
    REPEAT (8) {
        struct loop *loop = new_loop(100, 0, NULL);
        assert_ok(result_of(job_doing(fork_the_job, job_running(loop))));
        assert_covered(loop, 0, 100);
    }
}

static int fork_from_a_piece(struct loop *loop, const struct piece *piece) {
    wait_for_all_threads(loop, piece);
    return fork_the_job(loop->data);
}

TEST(a_piece_may_fork_on_any_thread, LOOPS, STEALING_QUEUE, CORE <= THREAD_LIMIT) {
    struct job *child = new_job();
    struct loop *loop = crowded_loop();
    loop->body = fork_from_a_piece;
    loop->data = job_doing(NULL, child);
    assert_loop_succeeds(loop);
    assert_int_equal(child->runs, loop->begun);
}

static atomic_int loops_in_hooks;

static int run_a_private_loop(struct job *job) {
    (void)job;
    struct loop loop = {.length = 100, .grain = 5, .most_abreast = GREATER(CORE, 1)};
    int status = run_loop(&loop);
    assert_true(status == 0 || (status == ESHUTDOWN && pool_is_shutdown(pool)));
    assert_int_equal(loop.ended > 0, status == 0);
    loops_in_hooks += status == 0;
    return 0;
}

TEST(every_hook_may_start_a_loop, LOOPS, HAS_AFTER_TASK, STACK_SIZE > 2 * sizeof(struct loop)) {
    for (int hook = 0; hook < HOOKS; hook++) {
        loops_in_hooks = 0;
        set_probe((enum hook)hook, run_a_private_loop);
        assert_int_equal(outcome(enqueue(failing_job())), EIO);
        if (hook == SATURATED && SATURABLE && !BLOCK_POLICY) {
            saturate();
            execute(new_job());
        }
        reopen_pool();
        assert_true(hook != AFTER || loops_in_hooks == 1);
    }
}

TEST(a_drop_function_may_start_a_loop, LOOPS, QUEUES(1)) {
    occupy();
    struct job *job = fill(1);
    struct loop *loop = job->data = new_loop(100, 0, NULL);
    job->on_drop = run_its_loop;
    assert_ok(pool_cancel(&job->future, false));
    assert_covered(loop, 0, 100);
}

/* Starts the loop `data` anew. */
static int start_inner_loop(struct loop *loop, const struct piece *piece) {
    (void)piece;
    struct loop *inner = loop->data;
    return -pool_for(pool, NULL, pool_task_visit(0, inner->length, inner), 1);
}

TEST(loops_nest, LOOPS) {
    REPEAT (10) {
        forget_loops();
        struct loop *outer = new_loop(5, 1, start_inner_loop);
        struct loop *middle = outer->data = new_loop(6, 1, start_inner_loop);
        struct loop *inner = middle->data = new_loop(7, 1, NULL);
        middle->most_abreast = inner->most_abreast = PEAK + 1;
        assert_ok(round % 2 ? run_loop(outer) : result_of(job_running(outer)));
        assert_int_equal(inner->ended, 5 * 6 * 7);
    }
}

static int invoke_from_a_piece(struct loop *loop, const struct piece *piece) {
    (void)piece;
    return result_of(loop->data);
}

TEST(a_task_reaches_a_worker_that_has_just_helped_with_a_loop, HELPED_LOOPS) {
    REPEAT (50) {
        forget_loops();
        assert_loop_succeeds(crowded_loop());
        struct loop *loop = new_loop(1, 1, invoke_from_a_piece);
        loop->data = new_job();
        assert_ok(run_loop(loop));
    }
}

TEST(workers_that_help_with_a_loop_count_as_busy, HELPED_LOOPS, QUEUES(0)) {
    struct loop *loop = held_loop(CORE);
    struct call *caller = in_background(run_its_loop, job_running(loop));
    await_pieces(loop, CORE);
    hold_workers(FRONT - (CORE - !LEAVES_LOOPS));
    release(loop->gate);
    assert_ok(finish(caller));
}

static int run_many_loops(struct job *job) {
    REPEAT (200) {
        pool_future total;
        struct loop loop = {.most_abreast = GREATER(CORE, 1)};
        assert_ok(pool_for(pool, &total, pool_task_visit(0, round % 20, &loop), 1));
        assert_int_equal(loop.ended, GREATER(round % 20, 1));
        jitter(round + job->value, 5000);
    }
    return 0;
}

TEST(loops_of_several_callers_and_tasks_share_the_workers, LOOPS,
    STACK_SIZE > 2 * sizeof(struct loop)) {
    struct call *rival = in_background(run_many_loops, new_job());
    struct job *inside = enqueue(job_doing(run_many_loops, NULL));
    struct call *other = in_background(run_many_loops, new_job());
    struct job *job = new_job();
    REPEAT (100)
        assert_ok(outcome(enqueue(job)));
    assert_ok(finish(rival));
    assert_ok(finish(other));
    assert_ok(outcome(inside));
}
