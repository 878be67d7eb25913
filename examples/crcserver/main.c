/* Serves the CRC-32 of the files in the current folder, on loopback. A client sends a file name
 * and a newline, and gets one line back. One thread runs the sockets; a pool reads the files. */
#include <arpa/inet.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/signalfd.h>
#include <unistd.h>
#include <zlib.h>

#include "readers.h"

enum { MOST_DESCRIPTORS = 512 };

struct client {
    readers_future job; /* First, so that a finished job leads back to its client. */
    bool posted; /* The pool holds `job` and reads `name` until readers_take returns it. */
    size_t length;
    char name[256];
};

static struct client clients[MOST_DESCRIPTORS]; /* by descriptor */
static readers_executor *pool;
static int epoll;

int64_t checksum(const char *name) {
    FILE *file = fopen(name, "r");
    if (!file)
        return -1;
    uLong crc = 0;
    unsigned char bytes[16384];
    for (size_t n; !readers_stop_requested() && (n = fread(bytes, 1, sizeof bytes, file)) > 0;)
        crc = crc32_z(crc, bytes, n);
    bool whole = feof(file);
    fclose(file);
    return whole ? (int64_t)crc : -1;
}

static int checked(int result, const char *what) {
    if (result < 0) {
        fprintf(stderr, "crcserver: %s: %s\n", what, strerror(errno));
        exit(EXIT_FAILURE);
    }
    return result;
}

static int watch(int operation, int fd, uint32_t events) {
    return epoll_ctl(epoll, operation, fd, &(struct epoll_event){.events = events, .data.fd = fd});
}

/* One short line always fits a socket's buffer. If the client has gone, nobody misses it. */
static void answer(int fd, const char *word, const char *detail) {
    dprintf(fd, "%s %s\n", word, detail);
    close(fd);
}

static void admit(int listener) {
    int fd = accept4(listener, NULL, NULL, SOCK_NONBLOCK);
    if (fd < 0)
        return;
    if (fd < MOST_DESCRIPTORS && watch(EPOLL_CTL_ADD, fd, EPOLLIN) == 0)
        clients[fd] = (struct client){0};
    else
        answer(fd, "busy", "too many connections");
}

static void post(int fd, struct client *client) {
    if (strchr(client->name, '/')) {
        answer(fd, "error", "not a plain file name");
    } else if (readers_post(pool, &client->job, readers_task_checksum(client->name)) != 0) {
        answer(fd, "busy", "try again later");
    } else {
        client->posted = true;
        watch(EPOLL_CTL_MOD, fd, EPOLLONESHOT); /* Only a broken connection is still reported. */
    }
}

static void serve(int fd) {
    struct client *client = &clients[fd];
    if (client->posted) {
        readers_cancel(&client->job, true); /* It still comes back through deliver(). */
        return;
    }
    ssize_t got = read(fd, client->name + client->length, sizeof client->name - client->length);
    if (got <= 0) {
        if (got == 0 || errno != EAGAIN)
            close(fd);
        return;
    }
    client->length += (size_t)got;
    if (memchr(client->name, '\n', client->length)) {
        client->name[strcspn(client->name, "\r\n")] = '\0';
        post(fd, client);
    } else if (client->length == sizeof client->name) {
        answer(fd, "error", "name too long");
    }
}

/* Answers the finished jobs. False once the pool has ended and no more can come. */
static bool deliver(void) {
    readers_future *job;
    int status;
    while ((status = readers_take(pool, &job, 0)) == 0) {
        int fd = (int)((struct client *)job - clients);
        if (readers_get_state(job) == READERS_SUCCEEDED) {
            char crc[sizeof "ffffffff"];
            snprintf(crc, sizeof crc, "%08x", (uint32_t)job->result.checksum);
            answer(fd, "ok", crc);
        } else {
            answer(fd, "error", strerror(job->error));
        }
    }
    return status != ESHUTDOWN;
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

int main(int argc, char **argv) {
    char *rest = "";
    long port = argc == 2 ? strtol(argv[1], &rest, 10) : 0;
    if (argc > 2 || *rest || port < 0 || port > UINT16_MAX) {
        fputs("usage: crcserver [PORT]\n", stderr);
        return 2;
    }
    errno = readers_create(&pool, NULL);
    checked(-errno, "cannot create the pool");
    int completions = readers_completion_fd(pool);
    int signals = catch_signals();
    int listener = listen_on((uint16_t)port);
    epoll = checked(epoll_create1(0), "epoll");
    checked(watch(EPOLL_CTL_ADD, completions, EPOLLIN), "epoll");
    checked(watch(EPOLL_CTL_ADD, signals, EPOLLIN | EPOLLONESHOT), "epoll");
    checked(watch(EPOLL_CTL_ADD, listener, EPOLLIN), "epoll");

    /* One event at a time, so that none can refer to a descriptor closed by an earlier one. */
    for (bool open = true; open;) {
        struct epoll_event event;
        if (epoll_wait(epoll, &event, 1, -1) < 1)
            continue;
        if (event.data.fd == completions)
            open = deliver();
        else if (event.data.fd == signals)
            readers_shutdown(pool); /* Requests already taken are still answered. */
        else if (event.data.fd == listener)
            admit(listener);
        else
            serve(event.data.fd);
    }
    readers_destroy(pool);
    return EXIT_SUCCESS;
}
