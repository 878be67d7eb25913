/* Prints the timer slack of a worker in its wait for a timer, and then in that timer's task. It is
 * linked with --wrap=syscall. */
#include "alarms.h"

#include <linux/futex.h>
#include <semaphore.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

long __real_syscall(
    long number, ...); // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static sem_t has_waited;
static _Atomic int slack_in_wait;

int echo(int value) {
    return prctl(PR_GET_TIMERSLACK, 0, 0, 0, 0) + value;
}

// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
long __wrap_syscall(
    long number, long first, long second, long third, long fourth, long fifth, long sixth) {
    if (number == SYS_futex && (int)second == FUTEX_WAIT_BITSET_PRIVATE && fourth &&
        alarms_worker_index() >= 0 && !slack_in_wait) {
        slack_in_wait = echo(0);
        sem_post(&has_waited);
    }
    return __real_syscall(number, first, second, third, fourth, fifth, sixth);
}

int main(void) {
    alarms_executor *pool;
    alarms_future job;
    if (sem_init(&has_waited, 0, 0) || prctl(PR_SET_TIMERSLACK, 70000, 0, 0, 0) ||
        alarms_create(&pool, &(alarms_options){.cpus = 1}) ||
        alarms_schedule(pool, NULL, alarms_task_echo(0), ALARMS_SECONDS(3600)) ||
        sem_wait(&has_waited) || alarms_invoke(pool, &job, alarms_task_echo(0)))
        return 1;
    printf("waiting: %d, working: %d\n", slack_in_wait, job.result.echo);
    alarms_shutdown_now(pool, NULL, 0);
    return alarms_destroy(pool);
}
