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

enum { WORKERS = 32, MAX_WAIT_SECONDS = 1, WATCHDOG_SECONDS = 60 };

/* The standard check value of CRC-32, and the CRC-32 of nothing. */
#define DIGITS "123456789"
#define DIGITS_ANSWER "ok cbf43926\n"
#define EMPTY_ANSWER "ok 00000000\n"
#define BUSY_ANSWER "busy try again later\n"

static char folder[sizeof "served-XXXXXX"];
static pid_t server;
static uint16_t port;

/* The state is one more argument for the server, or NULL. */
static int start_server(void **state) {
    memcpy(folder, "served-XXXXXX", sizeof folder);
    assert_non_null(mkdtemp(folder));
    assert_int_equal(chdir(folder), 0);
    int digits = creat("digits", 0600);
    assert_true(dprintf(digits, DIGITS) > 0);
    close(digits);
    assert_int_equal(symlink("/dev/zero", "endless"), 0);

    int output[2];
    assert_int_equal(pipe2(output, O_CLOEXEC), 0);
    server = fork();
    assert_true(server >= 0);
    if (server == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(output[1], STDOUT_FILENO);
        execl("../crcserver", "crcserver", "-a99000", "-r99000", *state, NULL);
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
    bool is_tidy = !unlink("digits") && !unlink("endless") && !chdir("..") && !rmdir(folder);
    return status == 0 && is_tidy ? 0 : -1;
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

static const char *scrape(void) {
    int fd = ask("GET /metrics HTTP/1.1\r\n");
    assert_true(dprintf(fd, "Host: localhost\r\n\r\n") > 0);
    static char text[65536];
    ssize_t length = recv(fd, text, sizeof text - 1, MSG_WAITALL);
    assert_true(length > 0);
    text[length > 0 ? length : 0] = '\0';
    close(fd);
    return text;
}

static double oldest_wait(void) {
    const char *label = "\nreaders_oldest_wait ";
    const char *found = strstr(scrape(), label);
    assert_non_null(found);
    return found ? strtod(found + strlen(label), NULL) : 0;
}

struct load {
    int gates[WORKERS], running[WORKERS], queued;
};

/* Blocks every worker, until one more request has waited so long that the next is refused. */
static struct load saturate(void) {
    struct load load;
    for (int i = 0; i < WORKERS; i++) {
        assert_int_equal(mkfifo("gate", 0600), 0);
        load.running[i] = ask("gate\n");
        load.gates[i] = open("gate", O_WRONLY | O_CLOEXEC);
        assert_int_equal(unlink("gate"), 0);
    }
    load.queued = ask("digits\n");
    while (oldest_wait() < MAX_WAIT_SECONDS)
        poll(NULL, 0, 50);
    assert_string_equal(answer_to(ask("digits\n")), BUSY_ANSWER);
    return load;
}

static void release_and_expect_answers(const struct load *load) {
    for (int i = 0; i < WORKERS; i++) {
        close(load->gates[i]);
        assert_string_equal(answer_to(load->running[i]), EMPTY_ANSWER);
    }
    assert_string_equal(answer_to(load->queued), DIGITS_ANSWER);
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
    char endless[1024] = "";
    memset(endless, 'x', sizeof endless - 1);
    assert_string_equal(answer_to(ask(endless)), "error request too long\n");
    assert_string_equal(answer_to(ask("missing\n")), "error No such file or directory\n");
    assert_string_equal(answer_to(ask(".\n")), "error Is a directory\n");
    assert_string_equal(answer_to(ask("./digits\n")), "error not a plain file name\n");
    assert_string_equal(answer_to(ask("1\t2\t3\t4\t5\t6\t7\t8\t9\n")), "error too many files\n");
}

static void reads_the_files_of_a_request_side_by_side_and_answers_in_order(void **state) {
    (void)state;
    assert_int_equal(mkfifo("first", 0600), 0);
    assert_int_equal(mkfifo("second", 0600), 0);
    int fd = ask("first\tsecond\tdigits\n");
    int second = open("second", O_WRONLY | O_CLOEXEC);
    assert_true(dprintf(second, DIGITS) > 0);
    close(second);
    close(open("first", O_WRONLY | O_CLOEXEC));
    assert_string_equal(answer_to(fd), "ok 00000000 cbf43926 cbf43926\n");
    assert_int_equal(unlink("first"), 0);
    assert_int_equal(unlink("second"), 0);
}

static void a_file_that_fails_stops_the_others(void **state) {
    (void)state;
    assert_string_equal(
        answer_to(ask("endless\tmissing\tendless\n")), "error No such file or directory\n");
}

static void gives_up_a_request_at_its_time_limit(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++)
        assert_string_equal(answer_to(ask("digits\tendless\tendless\tendless\tendless\tendless\n")),
            "error out of time\n");
}

static void dismisses_silent_clients(void **state) {
    (void)state;
    int first = ask("");
    int second = ask("");
    assert_string_equal(answer_to(second), "error no request in time\n");
    assert_string_equal(answer_to(first), "error no request in time\n");
}

static void shows_its_metrics_while_saturated(void **state) {
    (void)state;
    struct load load = saturate();
    const char *text = scrape();
    assert_ptr_equal(strstr(text, "HTTP/1.0 200 OK\r\n"), text);
    assert_non_null(strstr(text, "\nreaders_active 32\n"));
    assert_non_null(strstr(text, "\nreaders_rejected_total 1\n"));
    assert_non_null(strstr(text, "\nreaders_run_seconds_count{task=\"reply_and_free\"} 0\n"));
    release_and_expect_answers(&load);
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
    close(load.queued);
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

#define WITH_OPTION(test, option)                                                                  \
    cmocka_unit_test_prestate_setup_teardown(test, start_server, stop_server, option)
#define WITH_SERVER(test) WITH_OPTION(test, NULL)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_SERVER(answers_a_request_however_it_arrives),
        WITH_SERVER(names_what_is_wrong_with_a_request),
        WITH_SERVER(reads_the_files_of_a_request_side_by_side_and_answers_in_order),
        WITH_SERVER(a_file_that_fails_stops_the_others),
        WITH_OPTION(gives_up_a_request_at_its_time_limit, "-r20"),
        WITH_OPTION(dismisses_silent_clients, "-a20"),
        WITH_SERVER(shows_its_metrics_while_saturated),
        WITH_SERVER(refuses_while_saturated_and_then_recovers),
        WITH_SERVER(survives_clients_that_vanish),
        WITH_SERVER(answers_what_it_has_taken_after_sigterm),
    };
    alarm(WATCHDOG_SECONDS);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
