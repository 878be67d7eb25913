/* `configurable`: settings that come from pool_options. */
#include "support/suite.h"

#include <limits.h>
#include <stdio.h>

TEST(sizes_in_the_options_mean_what_they_would_in_the_spec, CONFIGURABLE, CORE < THREAD_LIMIT) {
    const struct {
        unsigned core_option, max_option;
        int core, max;
    } cases[] = {SIZE_CASES};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        pool_options options =
            OPTIONS(.core_size = cases[i].core_option, .max_size = cases[i].max_option);
        options.cpus = CPUS;
        assert_int_equal(are_legal(options), cases[i].max > 0);
        if (cases[i].max > 0 && cases[i].core < 16) {
            reopen_with(options);
            assert_int_equal(STAT(core_size), cases[i].core);
            assert_int_equal(STAT(max_size), cases[i].max);
            assert_int_equal(STAT(peak_workers), PRESTART ? cases[i].core : 0);
        }
    }
}

TEST(an_option_past_its_limit_is_refused, CONFIGURABLE) {
    assert_false(are_legal(OPTIONS(.core_size = UINT_MAX)));
    assert_false(are_legal(OPTIONS(.max_size = UINT_MAX)));

    assert_int_equal(are_legal(OPTIONS(.capacity = 1)), CAPACITY > 0);
    assert_int_equal(are_legal(OPTIONS(.capacity = 1 << 30)), CAPACITY > 0);
    assert_false(are_legal(OPTIONS(.capacity = (1 << 30) + 1)));
    assert_false(are_legal(OPTIONS(.capacity = SIZE_MAX - 1)));
    assert_int_equal(
        are_legal(OPTIONS(.capacity = POOL_NO_QUEUE)), BOUNDED_QUEUE && !DISCARD_OLDEST_POLICY);

    assert_true(are_legal(OPTIONS(.keep_alive = POOL_FOREVER)));
    assert_false(are_legal(OPTIONS(.keep_alive = -1)));
    assert_false(are_legal(OPTIONS(.keep_alive = INT64_MIN)));

    const uint64_t tebibyte = UINT64_C(1) << 40;
    assert_true(are_legal(OPTIONS(.stack_size = (size_t)LESSER(tebibyte, SIZE_MAX))));
    if (sizeof(size_t) >= sizeof tebibyte) {
        assert_false(are_legal(OPTIONS(.stack_size = (size_t)(tebibyte + 1))));
        assert_false(are_legal(OPTIONS(.stack_size = SIZE_MAX)));
    }

    char name[257] = "";
    assert_false(are_legal(OPTIONS(.thread_name = name)));
    assert_true(are_legal(OPTIONS(.thread_name = memset(name, 'x', 255))));
    assert_false(are_legal(OPTIONS(.thread_name = memset(name, 'x', 256))));
}

TEST(a_thread_name_in_the_options_must_be_utf8, CONFIGURABLE) {
    const char *good[] = {"\x7F\xC2\x80", "\xE0\xA0\x80\xED\x9F\xBF", "\xF4\x8F\xBF\xBF."};
    const char *bad[] = {"caf\xE9", "\xE9t\xE9", "\x80", "\xC1\xBF", "\xE0\x9F\xBF", "\xE2\x82",
        "\xED\xA0\x80", "\xF0\x8F\xBF\xBF", "\xF4\x90\x80\x80", "\xF9\x80\x80\x80"};
    for (size_t i = 0; i < sizeof good / sizeof *good; i++)
        assert_true(are_legal(OPTIONS(.thread_name = good[i])));
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_false(are_legal(OPTIONS(.thread_name = bad[i])));
}

TEST(a_pool_runs_as_many_tasks_at_once_as_its_options_say, CONFIGURABLE, !SIZE_IS_FIXED) {
    for (int size = 1; size < 8; size += 3) {
        reopen_with(with_core_size((unsigned)size));
        hold_workers(size);
        struct job *job = new_job();
        int status = record(job, pool_try_execute(pool, task_of(job), 0));
        assert_int_equal(status, HANDOFF_QUEUE ? EAGAIN : 0);
        assert_int_equal(STAT(workers), size);
        assert_int_equal(STAT(queued), !HANDOFF_QUEUE);
    }
}

TEST(a_queue_holds_exactly_the_capacity_in_the_options, CONFIGURABLE, CAPACITY > 0, SATURABLE) {
    const int capacities[] = {1, 63, 700};
    REPEAT (3) {
        reopen_with(OPTIONS(.capacity = (size_t)capacities[round]));
        struct job *running = occupy();
        struct job *waiting = fill(capacities[round]);
        hold_workers(PEAK - FRONT);
        assert_int_equal(STAT(saturated), 0);
        assert_int_equal(pool_try_execute(pool, task_of(new_job()), 0), EAGAIN);
        release(running);
        assert_ran_in_order(waiting, capacities[round]);
    }
}

TEST(with_no_queue_a_task_is_taken_only_if_a_worker_can_start_it, CONFIGURABLE, BOUNDED_QUEUE,
    !DISCARD_OLDEST_POLICY, SATURABLE) {
    reopen_with(OPTIONS(.capacity = POOL_NO_QUEUE));
    hold_workers(MAX);
    assert_int_equal(STAT(workers), MAX);
    assert_int_equal(pool_try_execute(pool, task_of(new_job()), 0), EAGAIN);
    assert_int_equal(STAT(queued), 0);
    release_all();
    REPEAT (100) {
        struct job *job = new_job();
        assert_ok(record(job, pool_try_execute(pool, task_of(job), POOL_FOREVER)));
    }
}

TEST(workers_retire_by_the_keep_alive_in_the_options, CONFIGURABLE, SHRINKS, !MANUAL_CLOCK) {
    REPEAT (2) {
        reopen_with(OPTIONS(.keep_alive = round ? MILLISECOND : HOUR));
        grow_to_peak();
        release_all();
        assert_ok(await_idle(NULL));
        let_time_pass(KEEP_ALIVE_IS_SHORT ? 2 * KEEP_ALIVE + BRIEFLY : 0);
        AWAIT(STAT(workers) == (round ? FLOOR : PEAK));
    }
}

enum { CHOSEN_STACK = 12 << 20 };

static int use_most_of_the_chosen_stack(struct job *job) {
    volatile char frame[CHOSEN_STACK - (1 << 20)];
    for (size_t i = sizeof frame; i > 0; i -= 1024)
        frame[i - 1] = 1;
    return frame[1023] * job->value;
}

TEST(a_worker_gets_the_stack_size_in_the_options, CONFIGURABLE) {
    reopen_with(OPTIONS(.stack_size = CHOSEN_STACK));
    struct job *job = job_doing(use_most_of_the_chosen_stack, NULL);
    assert_int_equal(result_of(job), job->value);

    reopen_with(OPTIONS(.stack_size = 1)); /* rounded up to what the system needs */
    assert_ok(pool_prestart(pool));
    assert_true(CORE == 0 || stack_size_asked() < CHOSEN_STACK / 4);
}

static int check_chosen_name(struct job *job) {
    char name[16] = "", expected[32];
    get_own_name(name, sizeof name);
    (void)snprintf(expected, sizeof expected, "50%%s \xC3\xA9-%d", job->worker + 1);
    assert_string_equal(name, expected);
    return 0;
}

TEST(the_thread_name_in_the_options_is_copied, CONFIGURABLE, NAMES_THREADS) {
    char name[] = "50%s \xC3\xA9";
    reopen_with(OPTIONS(.thread_name = name));
    memset(name, 'x', sizeof name);
    assert_ok(result_of(job_doing(check_chosen_name, NULL)));
}
