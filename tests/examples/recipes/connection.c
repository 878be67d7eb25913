#include <assert.h>
#include <stdatomic.h>

#include "recipe.h"

enum { CONNECTIONS = 50, MESSAGES = 100 };
static atomic_int closed;

void handle(struct connection *connection, int message) {
    assert(message == connection->last_message + 1);
    connection->last_message = message;
}

void hang_up_and_free(struct connection *connection) {
    assert(connection->last_message == MESSAGES);
    closed++;
    free(connection);
}

int main(void) {
    chat_executor *pool;
    assert(chat_create(&pool, &(chat_options){.cpus = 4}) == 0);
    struct connection *connections[CONNECTIONS];
    for (int i = 0; i < CONNECTIONS; i++)
        connections[i] = on_open();
    for (int message = 1; message <= MESSAGES; message++)
        for (int i = 0; i < CONNECTIONS; i++)
            assert(on_message(pool, connections[i], message) == 0);
    for (int i = 0; i < CONNECTIONS; i++) {
        if (i == CONNECTIONS / 2)
            chat_shutdown(pool);
        on_close(pool, connections[i]);
    }
    chat_destroy(pool);
    assert(closed == CONNECTIONS);
}
