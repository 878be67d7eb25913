/* Stops for a debugger in a loop that one of two workers helps with, and twice at the end. */
#include "life.h"

#include <semaphore.h>
#include <signal.h>

life_executor *pool;
static sem_t helping, seen;

void piece(int begin, int end) {
    (void)begin;
    (void)end;
    if (life_worker_index() >= 0) {
        sem_post(&helping);
        sem_wait(&seen);
    } else {
        sem_wait(&helping);
        (void)raise(SIGTRAP);
        sem_post(&seen);
    }
}

void finish(life_executor *ending) {
    (void)ending;
    (void)raise(SIGTRAP);
}

int main(void) {
    sem_init(&helping, 0, 0);
    sem_init(&seen, 0, 0);
    if (life_create(&pool, NULL) != 0)
        return 1;
    life_for(pool, NULL, life_task_piece(0, 2), 1);
    life_shutdown(pool);
    life_await_termination(pool, LIFE_FOREVER);
    (void)raise(SIGTRAP);
    return life_destroy(pool);
}
