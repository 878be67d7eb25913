/* Gets a pool stuck, with tasks waiting in each place that it has, and stops for a debugger. */
#include "app.h"

#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

app_executor *pool;
static sem_t started;
static app_future futures[4];

static void must(int error) {
    if (error)
        abort();
}

void hang(int id) {
#ifdef FORKS
    if (id == 2) {
        must(app_execute(pool, app_task_greetUser("own", 0)));
        app_fork(&futures[2], app_task_greetUser("older", 0));
        app_fork(&futures[3], app_task_greetUser("newer", 0));
    }
#endif
    (void)id;
    sem_post(&started);
    for (;;)
        pause();
}

int greetUser(const char *name, double weight) {
    (void)name;
    return (int)weight;
}

void tick(void) {
#ifdef GUEST
    (void)raise(SIGTRAP);
#endif
}

static app_task ranked(app_task task, int priority) {
    task.priority = priority;
    return task;
}

/* With a future and without, and with the hole that a cancelled task leaves. */
void queue_tasks(void) {
    must(app_execute(pool, ranked(app_task_greetUser("Ann", 1.5), 1)));
    must(app_submit(pool, &futures[0], app_task_greetUser("cancelled", 0)));
    must(app_submit(pool, &futures[1], ranked(app_task_greetUser("Bo \"B\"", 2), 7)));
    for (int i = 0; i < 2; i++)
        must(app_execute(pool, ranked(app_task_tick(), 1)));
    must(app_execute(pool, app_task_hang(3)));
    must(app_cancel(&futures[0], false));
}

#ifdef GROUPS
app_group group;
#endif
#ifdef LANES
app_lane lane;
#endif

static void leave_waiting(void) {
#if defined(TIMERS)
    must(app_schedule(pool, NULL, app_task_hang(4), APP_FOREVER));
    must(app_schedule_with_fixed_delay(
        pool, NULL, app_task_hang(3), APP_SECONDS(7200), APP_SECONDS(5)));
    must(
        app_schedule_at_fixed_rate(pool, NULL, app_task_tick(), APP_SECONDS(600), APP_SECONDS(90)));
    must(app_submit(pool, &futures[0], app_task_greetUser("Ann", 1.5)));
#elif defined(GUEST)
    must(app_execute(pool, app_task_tick()));
#elif defined(LANE_CROWD)
    static app_lane lanes[LANE_CROWD];
    for (int i = 0; i < LANE_CROWD; i++)
        must(app_execute(pool, app_on_lane(&lanes[i], app_task_hang(i))));
#elif defined(CROWD)
    for (int i = 0; i < CROWD; i++)
        must(app_execute(pool, app_task_hang(i)));
#elif !defined(HANDOFF)
    queue_tasks();
#endif
#ifdef LANES
    for (int i = 5; i <= 6; i++)
        must(app_execute(pool, app_on_lane(&lane, app_task_hang(i))));
#endif
#ifdef GRAPH
    must(app_submit_after(pool, NULL, app_task_hang(7), (app_future *[]){&futures[1]}, 1));
#endif
#ifdef GROUPS
    must(app_group_then(pool, &group, app_task_greetUser("next", 0)));
#endif
}

int main(void) {
    sem_init(&started, 0, 0);
    must(app_create(&pool, NULL));
    must(app_invoke(pool, &futures[0], app_task_greetUser("fails", -1)) == 0);
    must(app_await_idle(pool, APP_FOREVER));
    for (int id = 1; id <= 2; id++) {
        app_task task = app_task_hang(id);
#ifdef GROUPS
        task.group = id == 1 ? &group : NULL;
#endif
        must(app_try_execute(pool, task, APP_FOREVER));
        sem_wait(&started);
    }
    leave_waiting();
    (void)raise(SIGTRAP);
    app_shutdown_now(pool, NULL, 0);
    (void)raise(SIGTRAP);
    return 0;
}
