/* Forks while another thread holds the loader's lock. The child replaces the parent's pool in a
 * fork handler that is older than the pool's own, and uses the new one. */
#include "errands.h"

#include <errno.h>
#include <link.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static errands_executor *pool;
static sem_t is_held, may_let_go;

long errand(void *argument) {
    return argument == NULL;
}

static int hold(struct dl_phdr_info *info, size_t size, void *data) {
    (void)info, (void)size, (void)data;
    sem_post(&is_held);
    sem_wait(&may_let_go);
    return 1;
}

static void *hold_the_loaders_lock(void *unused) {
    dl_iterate_phdr(hold, NULL);
    return unused;
}

static void replace_the_pool(void) {
    alarm(10);
    if (errands_execute(pool, errands_task_errand(NULL)) != ESHUTDOWN || errands_destroy(pool) ||
        errands_create(&pool, NULL))
        _exit(2);
}

static int use_and_destroy(void) {
    errands_future job;
    return errands_invoke(pool, &job, errands_task_errand(NULL)) || errands_destroy(pool);
}

int main(void) {
    pthread_t holder;
    if (sem_init(&is_held, 0, 0) || sem_init(&may_let_go, 0, 0) ||
        pthread_atfork(NULL, NULL, replace_the_pool) || errands_create(&pool, NULL) ||
        errands_prestart(pool) || pthread_create(&holder, NULL, hold_the_loaders_lock, NULL) ||
        sem_wait(&is_held))
        return 1;
    pid_t child = fork();
    if (child == 0)
        _exit(use_and_destroy());
    int status = -1;
    waitpid(child, &status, 0);
    sem_post(&may_let_go);
    pthread_join(holder, NULL);
    printf("child: %d, parent: %d\n", status, use_and_destroy());
    return 0;
}
