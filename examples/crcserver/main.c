/* The sockets of a server for the CRC-32 of the files in the current folder, on loopback. This one
 * thread reads each request, and then leaves it to request.c for good. */
#include <arpa/inet.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "request.h"

enum { MOST_DESCRIPTORS = 512, MOST_MILLISECONDS = 86400000 };

static struct client {
    int64_t deadline; /* for the end of its request; 0 if no one is sending one */
    size_t length;
    char text[REQUEST_SIZE];
} clients[MOST_DESCRIPTORS]; /* by descriptor */

static readers_executor *pool;
static int epoll, termination;
static int64_t time_to_ask = READERS_SECONDS(10), time_to_read = READERS_SECONDS(10);

void announce_termination(readers_executor *unused) {
    (void)unused;
    eventfd_write(termination, 1);
}

static int checked(int result, const char *what) {
    if (result < 0) {
        fprintf(stderr, "crcserver: %s: %s\n", what, strerror(errno));
        exit(EXIT_FAILURE);
    }
    return result;
}

static int watch(int fd, uint32_t events) {
    return epoll_ctl(
        epoll, EPOLL_CTL_ADD, fd, &(struct epoll_event){.events = events, .data.fd = fd});
}

/* Returns the descriptor, of which the event loop hears no more. */
static int let_go(int fd) {
    clients[fd].deadline = 0;
    epoll_ctl(epoll, EPOLL_CTL_DEL, fd, NULL);
    return fd;
}

static void admit(int listener) {
    int fd = accept4(listener, NULL, NULL, SOCK_NONBLOCK);
    if (fd < 0)
        return;
    if (fd < MOST_DESCRIPTORS && watch(fd, EPOLLIN) == 0)
        clients[fd] = (struct client){.deadline = readers_now(pool) + time_to_ask};
    else
        answer(fd, "busy", "too many connections");
}

/* Not a task, so that it also answers when the pool is stuck. The text fits a socket's buffer. */
static void send_metrics(int fd) {
    FILE *out = fdopen(fd, "w");
    if (!out) {
        close(fd);
        return;
    }
    fputs("HTTP/1.0 200 OK\r\nContent-Type: text/plain; version=0.0.4\r\n\r\n", out);
    readers_write_metrics(pool, out);
    fclose(out);
}

static void receive(int fd) {
    struct client *client = &clients[fd];
    ssize_t got = read(fd, client->text + client->length, REQUEST_SIZE - 1 - client->length);
    if (got <= 0) {
        if (got == 0 || errno != EAGAIN)
            close(let_go(fd));
        return;
    }
    client->length += (size_t)got;
    bool is_scrape = strstr(client->text, "GET /metrics ") == client->text;
    if (is_scrape && strstr(client->text, "\r\n\r\n"))
        send_metrics(let_go(fd));
    else if (!is_scrape && memchr(client->text, '\n', client->length))
        start_request(pool, let_go(fd), client->text, time_to_read);
    else if (client->length == REQUEST_SIZE - 1)
        answer(let_go(fd), "error", "request too long");
}

/* Returns the milliseconds until the next one's time is up, or -1. */
static int dismiss_silent_clients(void) {
    int64_t now = readers_now(pool);
    int64_t next = READERS_FOREVER;
    for (int fd = 0; fd < MOST_DESCRIPTORS; fd++) {
        int64_t deadline = clients[fd].deadline;
        if (deadline && deadline <= now)
            answer(let_go(fd), "error", "no request in time");
        else if (deadline && deadline < next)
            next = deadline;
    }
    return next == READERS_FOREVER ? -1 : (int)((next - now) / READERS_MILLISECONDS(1)) + 1;
}

static int listen_on(uint16_t port) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int fd = checked(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0), "socket");
    checked(setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)), "setsockopt");
    checked(bind(fd, (struct sockaddr *)&address, size), "bind");
    checked(listen(fd, SOMAXCONN), "listen");
    checked(getsockname(fd, (struct sockaddr *)&address, &size), "getsockname");
    printf("listening on 127.0.0.1:%d\n", ntohs(address.sin_port));
    fflush(stdout);
    return fd;
}

static int catch_signals(void) {
    sigset_t stop;
    sigemptyset(&stop);
    sigaddset(&stop, SIGTERM);
    sigaddset(&stop, SIGINT);
    pthread_sigmask(SIG_BLOCK, &stop, NULL);
    signal(SIGPIPE, SIG_IGN);
    return checked(signalfd(-1, &stop, 0), "signalfd");
}

static _Noreturn void usage(void) {
    fputs(
        "usage: crcserver [-a MS] [-r MS] [PORT]   (the time to ask, and to read files)\n", stderr);
    exit(2);
}

static long number(const char *text, long least, long most) {
    char *rest;
    long value = strtol(text, &rest, 10);
    if (*rest || value < least || value > most)
        usage();
    return value;
}

int main(int argc, char **argv) {
    for (int option; (option = getopt(argc, argv, "a:r:")) != -1;) {
        if (option == 'a')
            time_to_ask = READERS_MILLISECONDS(number(optarg, 1, MOST_MILLISECONDS));
        else if (option == 'r')
            time_to_read = READERS_MILLISECONDS(number(optarg, 1, MOST_MILLISECONDS));
        else
            usage();
    }
    if (argc - optind > 1)
        usage();
    long port = optind < argc ? number(argv[optind], 0, UINT16_MAX) : 0;

    errno = readers_create(&pool, NULL);
    checked(-errno, "cannot create the pool");
    termination = checked(eventfd(0, 0), "eventfd");
    int signals = catch_signals();
    errno = start_reports(pool, STDOUT_FILENO); /* Its worker inherits the blocked signals. */
    checked(-errno, "cannot start the reports");
    int listener = listen_on((uint16_t)port);
    epoll = checked(epoll_create1(0), "epoll");
    checked(watch(termination, EPOLLIN), "epoll");
    checked(watch(signals, EPOLLIN | EPOLLONESHOT), "epoll");
    checked(watch(listener, EPOLLIN), "epoll");

    /* One event at a time, so that none can refer to a descriptor closed by an earlier one. */
    for (;;) {
        struct epoll_event event;
        if (epoll_wait(epoll, &event, 1, dismiss_silent_clients()) < 1)
            continue;
        if (event.data.fd == termination)
            return readers_destroy(pool);
        if (event.data.fd == signals)
            readers_shutdown(pool); /* Requests already accepted are still answered. */
        else if (event.data.fd == listener)
            admit(listener);
        else
            receive(event.data.fd);
    }
}
