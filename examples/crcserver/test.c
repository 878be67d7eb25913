/* Tests the retries and the reports, and waits for none of them: the pool comes from the server's
 * spec, with -D clock=manual. A pipe stands for the client. Run it in an empty folder. */
#undef NDEBUG
#include <assert.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "request.h"

#define MILLISECOND READERS_MILLISECONDS(1)
#define MINUTE READERS_SECONDS(60)

static readers_executor *pool;
static int client[2];

void announce_termination(readers_executor *unused) {
    (void)unused;
}

/* What the client has got once so much more time has passed. */
static bool hears_after(int64_t duration, const char *expected) {
    char text[128] = "";
    readers_advance(pool, duration);
    return read(client[0], text, sizeof text - 1) != 0 && strcmp(text, expected) == 0;
}

/* Returns the descriptor that holds the lock. */
static int ask_for_a_locked_file(int64_t time_limit) {
    int writer = creat("digits", 0600);
    assert(flock(writer, LOCK_EX) == 0 && dprintf(writer, "123456789") > 0);
    start_request(pool, dup(client[1]), "digits\n", time_limit);
    return writer;
}

static void each_pause_before_a_retry_is_twice_the_last(void) {
    int writer = ask_for_a_locked_file(MINUTE);
    assert(hears_after((10 + 20 + 40) * MILLISECOND, ""));
    close(writer);
    assert(hears_after(80 * MILLISECOND - 1, ""));
    assert(hears_after(1, "ok cbf43926\n"));
}

static void the_time_limit_ends_a_pause(void) {
    int writer = ask_for_a_locked_file(MINUTE);
    assert(hears_after(MINUTE - 1, ""));
    assert(hears_after(1, "error out of time\n"));
    close(writer);
}

static void a_report_comes_every_minute(void) {
    assert(start_reports(pool, client[1]) == 0);
    assert(hears_after(MINUTE - 1, ""));
    assert(hears_after(1, "so far 0 failed, 0 refused\n"));
    start_request(pool, dup(client[1]), "missing\n", MINUTE);
    assert(hears_after(0, "error No such file or directory\n"));
    assert(hears_after(MINUTE, "so far 1 failed, 0 refused\n"));
}

int main(void) {
    alarm(60); /* A watchdog still runs on real time. */
    assert(readers_create(&pool, NULL) == 0 && pipe2(client, O_NONBLOCK) == 0);
    each_pause_before_a_retry_is_twice_the_last();
    the_time_limit_ends_a_pause();
    a_report_comes_every_minute();
    readers_destroy(pool);
    remove("digits");
    puts("passed");
}
