#include <assert.h>
#include <errno.h>
#include <stdatomic.h>
#include <string.h>

#include "recipe.h"

web_executor *pool;
static atomic_int answers, failures, refusals;

/* The other parts of a bad query end only when they are told to. */
int count_hits(int shard, const char *query) {
    if (strcmp(query, "bad") != 0)
        return shard + 1;
    return shard == 0 || web_sleep(WEB_FOREVER) ? -1 : 0;
}

void reply(struct request *request, int error, int hits) {
    assert(error == ECANCELED || error == (request->query[0] ? EIO : 0));
    assert(hits == (error ? 0 : 1 + 2 + 3));
    ++*(error == 0 ? &answers : error == EIO ? &failures : &refusals);
}

static void ask(const char *query) {
    struct request *request = malloc(sizeof *request);
    memcpy(request->query, query, strlen(query) + 1);
    search(request);
}

int main(void) {
    assert(web_create(&pool, NULL) == 0);
    for (int i = 0; i < 3000; i++)
        ask(i % 3 ? "" : "bad");
    web_shutdown(pool);
    ask("");
    web_destroy(pool);
    assert(answers && failures && refusals && answers + failures + refusals == 3001);
}
