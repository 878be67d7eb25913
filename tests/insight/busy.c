/* Runs a few tasks on a manual clock, and writes metrics.txt, shared.txt and trace.json in the
 * locale of the environment. Prints one half, to show what that locale is. The argument names the
 * threads, and the second pool of the shared page. */
#include "app.h"

#include <locale.h>
#include <stdlib.h>

static void must(int error) {
    if (error)
        abort();
}

void hang(int id) {
    app_sleep(APP_MILLISECONDS(id));
}

int greetUser(const char *name, double weight) {
    (void)name;
    return (int)weight;
}

void tick(void) {
}

int main(int argc, char **argv) {
    must(!setlocale(LC_ALL, ""));
    app_executor *pool = NULL;
    must(app_create(&pool, &(app_options){.thread_name = argc > 1 ? argv[1] : NULL}));
    app_future future;
    must(app_invoke(pool, &future, app_task_greetUser("fails", -1)) == 0);
    for (int i = 0; i < 4; i++)
        must(app_execute(pool, app_task_hang(1500)));
    must(app_advance(pool, APP_SECONDS(60)));

    FILE *metrics = fopen("metrics.txt", "w");
    FILE *trace = fopen("trace.json", "w");
    must(app_write_metrics(pool, metrics) || app_write_trace(pool, trace));
    must(fclose(metrics) || fclose(trace));
    FILE *shared = fopen("shared.txt", "w");
    const char *names[] = {"first", argc > 1 ? argv[1] : "second"};
    must(app_write_metrics_of((app_executor *[]){pool, pool}, names, 2, shared) || fclose(shared));
    printf("%.1f\n", 0.5);
    return app_destroy(pool);
}
