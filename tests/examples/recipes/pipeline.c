#include <assert.h>
#include <sched.h>
#include <string.h>

#include "recipe.h"

parsers_executor *parsers;
writers_executor *writers;
static bool is_disk_stuck;
static int stored;

struct record *parse(const char *line) {
    return (struct record *)strdup(line);
}

void store_and_free(struct record *record) {
    if (is_disk_stuck)
        writers_sleep(WRITERS_FOREVER);
    stored++;
    free(record);
}

static void feed(int lines) {
    assert(parsers_create(&parsers, NULL) == 0 && writers_create(&writers, NULL) == 0);
    while (lines-- > 0)
        assert(parsers_execute(parsers, parsers_task_parse_line(strdup("line"))) == 0);
}

int main(void) {
    feed(5000);
    finish();
    assert(stored == 5000);

    is_disk_stuck = true;
    feed(128);
    while (writers_get_stats(writers).saturated == 0 || writers_get_stats(writers).queued < 64)
        sched_yield();
    give_up();
    assert(stored == 5001);
}
