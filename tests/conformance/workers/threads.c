/* What a worker's thread is like: its name, stack, signals, CPUs, priority and rounding. */
#include "support/suite.h"

#include <fenv.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>

enum { NAME_LIMIT = 15, KIB = 1024 };

static int check_own_name(struct job *job) {
    char name[NAME_LIMIT + 1] = "";
    char number[NAME_LIMIT + 1];
    get_own_name(name, sizeof name);
    size_t digits = (size_t)snprintf(number, sizeof number, "-%d", job->worker + 1);
    size_t kept = LESSER(strlen(THREAD_NAME), NAME_LIMIT - digits);
    const char *whole = THREAD_NAME;
    while ((whole[kept] & 0xC0) == 0x80) /* never half of a UTF-8 character */
        kept--;
    assert_ok(strncmp(name, whole, kept));
    assert_string_equal(name + kept, number);
    return 0;
}

TEST(a_worker_is_named_after_the_pool_and_its_number_survives_the_cut, NAMES_THREADS) {
    enum { NAMED = LESSER(FRONT, 11) };
    FOR_EACH (job, hold_workers(NAMED), NAMED)
        job->body = check_own_name;
}

TEST(a_worker_gets_the_stack_that_the_spec_asks_for, ANY_POOL) {
    assert_ok(outcome(enqueue(new_job())));
    assert_true(stack_size_asked() >= STACK_SIZE);
    /* Thread-locals come on top, and ThreadSanitizer has a great many. */
    assert_true(stack_size_asked() <= STACK_SIZE + (int64_t)(UNDER_TSAN ? 2048 : 256) * KIB);
}

static int use_700_kib_of_stack(struct job *job) {
    volatile char frame[700 * KIB];
    for (size_t i = sizeof frame; i > 0; i -= KIB)
        frame[i - 1] = 1;
    return frame[KIB - 1] * job->value;
}

TEST(a_700_kib_frame_fits_on_any_libc, STACK_SIZE >= 1024L * 1024) {
    struct job *job = job_doing(use_700_kib_of_stack, NULL);
    assert_int_equal(result_of(job), job->value);
}

/* The sums see the unit that does the arithmetic, which on x86 is not the one that fegetround sees.
 */
static int rounds_upward(struct job *job) {
    (void)job;
    volatile double tiny = 1e-30;
    volatile double sum = 1 + tiny;
    return (fegetround() == FE_UPWARD) + (sum > 1);
}

TEST(a_worker_rounds_as_the_creator_did_and_never_as_a_submitter_does, ANY_POOL) {
    assert_ok(fesetround(FE_UPWARD));
    assert_int_equal(result_of(job_doing(rounds_upward, NULL)), 0);
    reopen_pool();
    assert_ok(fesetround(FE_TONEAREST));
    assert_int_equal(result_of(job_doing(rounds_upward, NULL)), 2);
}

static void assert_sized_for(int cpus, pool_executor *created) {
    (void)cpus; /* for a pool of fixed numbers */
    assert_int_equal(pool_get_stats(created).core_size, CORE_WITH(cpus));
    assert_int_equal(pool_get_stats(created).max_size, MAX_WITH(cpus));
    assert_ok(pool_destroy(created));
}

TEST(the_cpus_option_says_what_cpus_means, SIZED_BY_CPUS) {
    for (int cpus = 1; cpus <= 5; cpus += 2) {
        pool_executor *created;
        assert_ok(pool_create(&created, &(pool_options){.context = &pool, .cpus = (unsigned)cpus}));
        assert_sized_for(cpus, created);
    }
}

#if ON_WINDOWS
static int create_at_low_priority(struct job *job) {
    (void)job;
    lower_own_priority();
    reopen_pool();
    return own_priority();
}

static int note_priority(struct job *job) {
    *(int *)job->data = own_priority();
    return 0;
}

TEST(a_worker_gets_the_creators_priority, ANY_POOL) {
    int creators = finish(in_background(create_at_low_priority, NULL));
    int workers = own_priority();
    assert_ok(result_of(job_doing(note_priority, &workers)));
    assert_int_equal(workers, creators);
}
#endif

#if ON_POSIX
#include <sys/wait.h>

static sigset_t only(int signal_number) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, signal_number);
    return set;
}

static void mask_signal(int how, int signal_number) {
    sigset_t set = only(signal_number);
    assert_ok(pthread_sigmask(how, &set, NULL));
}

static bool is_blocked(int signal_number) {
    sigset_t mask;
    assert_ok(pthread_sigmask(SIG_BLOCK, NULL, &mask));
    return sigismember(&mask, signal_number) == 1;
}

static int check_all_but_faults_are_blocked(struct job *job) {
    assert_true(is_blocked(SIGINT) && is_blocked(SIGTERM) && is_blocked(SIGCHLD));
    assert_true(is_blocked(SIGPIPE) && is_blocked(SIGUSR1) && is_blocked(A_RARE_SIGNAL));
    assert_false(is_blocked(SIGSEGV) || is_blocked(SIGBUS) || is_blocked(SIGFPE));
    assert_false(is_blocked(SIGILL) || is_blocked(SIGPROF));
    return job->value;
}

TEST(workers_block_all_signals_but_faults_and_the_profilers, BLOCKS_SIGNALS) {
    assert_ok(outcome(enqueue(job_doing(check_all_but_faults_are_blocked, NULL))));
    assert_false(is_blocked(SIGUSR1));
}

static int check_creators_mask(struct job *job) {
    assert_true(is_blocked(SIGUSR1));
    assert_false(is_blocked(SIGUSR2));
    return job->value;
}

static int submit_with_another_mask(struct job *job) {
    mask_signal(SIG_UNBLOCK, SIGUSR1);
    mask_signal(SIG_BLOCK, SIGUSR2);
    int status = outcome(enqueue(job));
    assert_true(is_blocked(SIGUSR2) && !is_blocked(SIGUSR1));
    return status;
}

static int create_with_a_mask(struct job *job) {
    (void)job;
    mask_signal(SIG_BLOCK, SIGUSR1);
    reopen_pool();
    return 0;
}

/* The submitter is likely to get the pthread_t that the creator had. */
TEST(workers_inherit_the_creators_mask_and_never_a_submitters, !BLOCKS_SIGNALS) {
    finish(in_background(create_with_a_mask, NULL));
    struct job *job = job_doing(check_creators_mask, NULL);
    assert_ok(finish(in_background(submit_with_another_mask, job)));
}

TEST(a_worker_gets_the_mask_with_which_the_creator_last_started_one, !BLOCKS_SIGNALS, STARTS_LAZILY,
    RUNS_AT_ONCE(2)) {
    mask_signal(SIG_BLOCK, SIGUSR1);
    hold_workers(1)->body = check_creators_mask;
    mask_signal(SIG_UNBLOCK, SIGUSR1);
    struct job *job = job_doing(check_creators_mask, NULL);
    assert_ok(finish(in_background(submit_with_another_mask, job)));
}

/* Gives the signal that ended a child which sent itself SIGTERM, or 0. */
static int launch_and_terminate(struct job *job) {
    (void)job;
    char *arguments[] = {"sh", "-c", "kill -TERM $$", NULL};
    pid_t child = fork();
    if (child == 0) {
        execvp(*arguments, arguments);
        _exit(EXIT_FAILURE);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

TEST(a_program_that_a_task_launches_can_be_terminated, !BLOCKS_SIGNALS, !UNDER_QEMU) {
    assert_int_equal(result_of(job_doing(launch_and_terminate, NULL)), SIGTERM);
}

TEST(no_worker_takes_the_signal_that_main_waits_for, BLOCKS_SIGNALS || STARTS_LAZILY) {
    if (!BLOCKS_SIGNALS)
        mask_signal(SIG_BLOCK, SIGUSR1);
    hold_workers(ABREAST);
    mask_signal(SIG_BLOCK, SIGUSR1);
    assert_ok(kill(getpid(), SIGUSR1));
    release_all();
    assert_ok(await_idle(NULL));
    sigset_t awaited = only(SIGUSR1);
    assert_ok(sigwait(&awaited, &(int){0}));
    mask_signal(SIG_UNBLOCK, SIGUSR1);
}

static void ignore_signal(int signal_number) {
    (void)signal_number;
}

static int get_patiently(struct job *job) {
    return pool_get(&job->future, HOUR);
}

TEST(a_signal_handler_does_not_cut_a_wait_short, ANY_POOL) {
    struct sigaction usual;
    assert_ok(sigaction(SIGUSR2, &(struct sigaction){.sa_handler = ignore_signal}, &usual));
    struct job *job = hold_workers(1);
    struct call *waiters[] = {blocked_in(get_patiently, job), blocked_in(await_idle, job)};
    REPEAT (2) {
        assert_ok(pthread_kill(waiters[round]->handle, SIGUSR2));
        assert_blocked(waiters[round]);
    }
    release(job);
    REPEAT (2)
        assert_ok(finish(waiters[round]));
    assert_ok(sigaction(SIGUSR2, &usual, NULL));
}
#endif

#if ON_LINUX
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>

struct manners {
    int nice, policy, timer_slack;
};

static struct manners own_manners(void) {
    return (struct manners){getpriority(PRIO_PROCESS, 0), (int)syscall(SYS_sched_getscheduler, 0),
        prctl(PR_GET_TIMERSLACK, 0, 0, 0, 0)};
}

static void change_policy_and_slack(int flags) {
    int policy = own_manners().policy == SCHED_BATCH ? SCHED_OTHER : SCHED_BATCH;
    assert_ok(syscall(SYS_sched_setscheduler, 0, policy | flags, &(struct sched_param){0}));
    assert_ok(prctl(PR_SET_TIMERSLACK, 123456L, 0, 0, 0));
}

static int check_manners(struct job *job) {
    const struct manners *creators = job->data;
    assert_int_equal(own_manners().nice, creators->nice);
    assert_int_equal(own_manners().policy, creators->policy & ~SCHED_RESET_ON_FORK);
    assert_int_equal(own_manners().timer_slack, creators->timer_slack);
    return 0;
}

static struct manners odd_manners;

/* On a thread of its own, since only a privileged one could take its nice value back. */
static int create_with_odd_manners(struct job *job) {
    (void)job;
    change_policy_and_slack(SCHED_RESET_ON_FORK);
    assert_ok(setpriority(PRIO_PROCESS, 0, GREATER(own_manners().nice, 0) + 1));
    odd_manners = own_manners();
    reopen_pool();
    return 0;
}

TEST(a_worker_gets_the_creators_nice_value_policy_and_timer_slack, LINUX_BUILD) {
    finish(in_background(create_with_odd_manners, NULL));
    assert_ok(result_of(job_doing(check_manners, &odd_manners)));
}

TEST(a_timers_task_has_the_creators_timer_slack, LINUX_BUILD, TIMERS, REAL_CLOCK) {
    finish(in_background(create_with_odd_manners, NULL));
    struct job *job = job_doing(check_manners, &odd_manners);
    assert_ok(record(job, pool_schedule(pool, &job->future, task_of(job), 5 * MILLISECOND)));
    assert_ok(outcome(job));
}

static int submit_with_odd_manners(struct job *job) {
    change_policy_and_slack(0);
    return result_of(job);
}

TEST(a_worker_does_not_inherit_a_submitters_policy_or_timer_slack, LINUX_BUILD) {
    struct manners creators = own_manners();
    assert_ok(finish(in_background(submit_with_odd_manners, job_doing(check_manners, &creators))));
}

static cpu_set_t own_cpus(void) {
    cpu_set_t cpus;
    assert_ok(sched_getaffinity(0, sizeof cpus, &cpus));
    return cpus;
}

static int count_own_cpus(struct job *job) {
    (void)job;
    cpu_set_t cpus = own_cpus();
    return CPU_COUNT(&cpus);
}

static void run_on(cpu_set_t cpus) {
    assert_ok(sched_setaffinity(0, sizeof cpus, &cpus));
}

/* Returns the CPUs that the thread had. */
static cpu_set_t pin_to_one_cpu(void) {
    cpu_set_t all = own_cpus();
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    run_on(one);
    return all;
}

#define SEVERAL_CPUS (count_own_cpus(NULL) > 1)

TEST(a_worker_does_not_inherit_a_submitters_pinning, LINUX_BUILD, SEVERAL_CPUS) {
    cpu_set_t all = pin_to_one_cpu();
    assert_int_equal(result_of(job_doing(count_own_cpus, NULL)), CPU_COUNT(&all));
    assert_int_equal(count_own_cpus(NULL), 1);
    run_on(all);
}

TEST(a_worker_gets_the_creators_pinning, LINUX_BUILD, SEVERAL_CPUS) {
    cpu_set_t all = pin_to_one_cpu();
    reopen_pool();
    run_on(all);
    assert_int_equal(result_of(job_doing(count_own_cpus, NULL)), 1);
}

TEST(without_options_cpus_is_read_when_the_pool_is_created, LINUX_BUILD, !HAS_HOOKS) {
    cpu_set_t all = pin_to_one_cpu();
    pool_executor *created;
    assert_ok(pool_create(&created, NULL));
    run_on(all);
    assert_ptr_equal(pool_context(created), NULL);
    assert_sized_for(1, created);
}
#endif
