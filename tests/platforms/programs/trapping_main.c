/* Like a sandbox, traps membarrier and a call that a new worker makes, and answers them in a
 * handler. The worker's starter blocks every signal. The argument is Android's API level. */
#include "splitter.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define SKIP_UNLESS(value, count) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, count)
#define VERDICT(verdict) BPF_STMT(BPF_RET | BPF_K, verdict)

static atomic_int namings, barriers;
static int api_level;

int android_get_device_api_level(void) {
    return api_level;
}

int fibonacci(int n) {
    return n;
}

static void answer(int signal_number, siginfo_t *info, void *context) {
    (void)signal_number, (void)context;
    atomic_store(info->si_syscall == SYS_prctl ? &namings : &barriers, 1);
}

static void *start_a_worker(void *pool) {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    splitter_future job;
    if (splitter_invoke(pool, &job, splitter_task_fibonacci(1)))
        abort();
    return NULL;
}

int main(int argc, char **argv) {
    api_level = (int)strtol(argv[argc - 1], NULL, 10);
    struct sock_filter rules[] = {LOAD(nr), SKIP_UNLESS(SYS_membarrier, 1),
        VERDICT(SECCOMP_RET_TRAP), SKIP_UNLESS(SYS_prctl, 3), LOAD(args[0]),
        SKIP_UNLESS(PR_SET_NAME, 1), VERDICT(SECCOMP_RET_TRAP), VERDICT(SECCOMP_RET_ALLOW)};
    struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
    splitter_executor *pool;
    pthread_t starter;
    if (sigaction(
            SIGSYS, &(struct sigaction){.sa_sigaction = answer, .sa_flags = SA_SIGINFO}, NULL) ||
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) || splitter_create(&pool, NULL) ||
        pthread_create(&starter, NULL, start_a_worker, pool) || pthread_join(starter, NULL) ||
        splitter_destroy(pool))
        return 1;
    printf("named: %d, membarrier: %d\n", namings, barriers);
    return 0;
}
