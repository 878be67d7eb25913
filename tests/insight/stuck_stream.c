/* Gets a pool's one worker stuck in a backlog of posts, and stops for a debugger. */
#include "app.h"

#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

app_executor *pool;
static app_lane lane;
static app_future futures[4];
static sem_t started;

static void post(int id) {
    if (app_lane_post(pool, &lane, &futures[id], app_task_hang(id), 0) != 0)
        abort();
}

void hang(int id) {
    if (id == 0)
        return;
    sem_post(&started);
    for (;;)
        pause();
}

int greetUser(const char *name, double weight) {
    (void)name;
    return (int)weight;
}

/* From the worker, so that all are waiting when it starts the first. */
void tick(void) {
    for (int id = 0; id < 3; id++)
        post(id);
}

int main(void) {
    sem_init(&started, 0, 0);
    if (app_create(&pool, NULL) != 0 || app_execute(pool, app_task_tick()) != 0)
        abort();
    sem_wait(&started);
    post(3);
    return raise(SIGTRAP);
}
