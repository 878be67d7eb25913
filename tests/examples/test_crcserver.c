/* Runs ./crcserver in a folder of its own. A named pipe there is a gate: the worker that reads it
 * stays blocked until the test closes the other end. */
#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

enum { WORKERS = 4, CAPACITY = 16, WATCHDOG_SECONDS = 60 };

/* The standard check value of CRC-32, and the CRC-32 of nothing. */
#define DIGITS "123456789"
#define DIGITS_ANSWER "ok cbf43926\n"
#define EMPTY_ANSWER "ok 00000000\n"
#define BUSY_ANSWER "busy try again later\n"

static char folder[sizeof "served-XXXXXX"];
static pid_t server;
static uint16_t port;

static int start_server(void **state) {
    (void)state;
    memcpy(folder, "served-XXXXXX", sizeof folder);
    assert_non_null(mkdtemp(folder));
    assert_int_equal(chdir(folder), 0);
    int digits = creat("digits", 0600);
    assert_true(dprintf(digits, DIGITS) > 0);
    close(digits);

    int output[2];
    assert_int_equal(pipe2(output, O_CLOEXEC), 0);
    server = fork();
    assert_true(server >= 0);
    if (server == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(output[1], STDOUT_FILENO);
        execl("../crcserver", "crcserver", NULL);
        _exit(127);
    }
    close(output[1]);
    char line[64] = "";
    assert_true(read(output[0], line, sizeof line - 1) > 0);
    close(output[0]);
    port = (uint16_t)strtol(line + strlen("listening on 127.0.0.1:"), NULL, 10);
    return 0;
}

/* Every test ends by checking that the server is still there to exit cleanly. */
static int stop_server(void **state) {
    (void)state;
    int status = -1;
    kill(server, SIGTERM);
    waitpid(server, &status, 0);
    return status || unlink("digits") || chdir("..") || rmdir(folder) ? -1 : 0;
}

static int ask(const char *request) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(connect(fd, (struct sockaddr *)&address, sizeof address), 0);
    assert_true(dprintf(fd, "%s", request) >= 0);
    return fd;
}

static const char *answer_to(int fd) {
    static char line[128];
    FILE *stream = fdopen(fd, "r");
    assert_non_null(fgets(line, sizeof line, stream));
    fclose(stream);
    return line;
}

static void reset(int fd) {
    struct linger at_once = {.l_onoff = 1};
    assert_int_equal(setsockopt(fd, SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once), 0);
    close(fd);
}

struct load {
    int gates[WORKERS], running[WORKERS], queued[CAPACITY];
};

/* Blocks every worker, then asks once more than the queue holds: exactly one is refused. */
static struct load saturate(void) {
    struct load load;
    for (int i = 0; i < WORKERS; i++) {
        assert_int_equal(mkfifo("gate", 0600), 0);
        load.running[i] = ask("gate\n");
        load.gates[i] = open("gate", O_WRONLY | O_CLOEXEC);
        assert_int_equal(unlink("gate"), 0);
    }
    struct pollfd asked[CAPACITY + 1];
    for (int i = 0; i <= CAPACITY; i++)
        asked[i] = (struct pollfd){.fd = ask("digits\n"), .events = POLLIN};
    assert_int_equal(poll(asked, CAPACITY + 1, -1), 1);
    int refused = 0;
    while (refused < CAPACITY && !asked[refused].revents)
        refused++;
    assert_string_equal(answer_to(asked[refused].fd), BUSY_ANSWER);
    for (int i = 0; i < CAPACITY; i++)
        load.queued[i] = asked[i == refused ? CAPACITY : i].fd;
    return load;
}

static void release_and_expect_answers(const struct load *load) {
    for (int i = 0; i < WORKERS; i++) {
        close(load->gates[i]);
        assert_string_equal(answer_to(load->running[i]), EMPTY_ANSWER);
    }
    for (int i = 0; i < CAPACITY; i++)
        assert_string_equal(answer_to(load->queued[i]), DIGITS_ANSWER);
}

static void answers_a_request_however_it_arrives(void **state) {
    (void)state;
    int slow = ask("dig");
    assert_string_equal(answer_to(ask("digits\r\n")), DIGITS_ANSWER);
    assert_true(dprintf(slow, "its\n") > 0);
    assert_int_equal(shutdown(slow, SHUT_WR), 0);
    assert_string_equal(answer_to(slow), DIGITS_ANSWER);
}

static void names_what_is_wrong_with_a_request(void **state) {
    (void)state;
    char endless[257] = "";
    memset(endless, 'x', sizeof endless - 1);
    assert_string_equal(answer_to(ask(endless)), "error name too long\n");
    assert_string_equal(answer_to(ask("missing\n")), "error No such file or directory\n");
    assert_string_equal(answer_to(ask(".\n")), "error Is a directory\n");
    assert_string_equal(answer_to(ask("./digits\n")), "error not a plain file name\n");
}

static void refuses_while_saturated_and_then_recovers(void **state) {
    (void)state;
    struct load load = saturate();
    assert_string_equal(answer_to(ask("digits\n")), BUSY_ANSWER);
    release_and_expect_answers(&load);
    assert_string_equal(answer_to(ask("digits\n")), DIGITS_ANSWER);
}

static void survives_clients_that_vanish(void **state) {
    (void)state;
    close(ask(""));
    reset(ask("dig"));
    struct load load = saturate();
    for (int i = 0; i < CAPACITY; i++)
        i % 2 ? reset(load.queued[i]) : (void)close(load.queued[i]);
    for (int i = 0; i < WORKERS; i++) {
        reset(load.running[i]);
        close(load.gates[i]);
    }
    const char *answer = BUSY_ANSWER; /* until the workers have passed the abandoned requests */
    while (strcmp(answer, BUSY_ANSWER) == 0)
        answer = answer_to(ask("digits\n"));
    assert_string_equal(answer, DIGITS_ANSWER);
}

static void answers_what_it_has_taken_after_sigterm(void **state) {
    (void)state;
    struct load load = saturate();
    assert_int_equal(kill(server, SIGTERM), 0);
    assert_string_equal(answer_to(ask("digits\n")), BUSY_ANSWER);
    release_and_expect_answers(&load);
}

#define WITH_SERVER(test) cmocka_unit_test_setup_teardown(test, start_server, stop_server)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_SERVER(answers_a_request_however_it_arrives),
        WITH_SERVER(names_what_is_wrong_with_a_request),
        WITH_SERVER(refuses_while_saturated_and_then_recovers),
        WITH_SERVER(survives_clients_that_vanish),
        WITH_SERVER(answers_what_it_has_taken_after_sigterm),
    };
    alarm(WATCHDOG_SECONDS);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
