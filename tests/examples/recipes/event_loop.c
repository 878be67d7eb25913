#include <assert.h>
#include <poll.h>
#include <string.h>

#include "recipe.h"

static struct client clients[] = {{.path = "a"}, {.path = ""}, {.path = "abc"}};
static int answers;

long size_of(const char *path) {
    return *path ? (long)strlen(path) : -1;
}

void answer(struct client *client, long size) {
    assert(size == size_of(client->path));
    answers++;
}

int main(void) {
    disk_executor *pool;
    assert(disk_create(&pool, NULL) == 0);
    for (int i = 0; i < 3; i++)
        on_request(pool, &clients[i]);
    while (answers < 3) {
        assert(poll(&(struct pollfd){disk_completion_fd(pool), POLLIN, 0}, 1, -1) == 1);
        on_completions(pool);
    }
    disk_destroy(pool);
}
