/* A request is a group with one task for each file. Its continuation answers and frees it, so there
 * is no lock or count here. */
#include "request.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>
#include <zlib.h>

enum { MOST_FILES = 8 };

struct file {
    const char *name;
    readers_group *group;
    int64_t pause; /* before its next try */
    uint32_t crc;
    int error;
};

struct request {
    readers_executor *pool;
    readers_group group;
    struct file files[MOST_FILES];
    size_t count;
    bool was_refused;
    int fd;
    char names[REQUEST_SIZE];
};

/* Gives 0 or an errno value: EWOULDBLOCK while a writer has the file locked. */
static int read_crc(struct file *file) {
    FILE *stream = fopen(file->name, "r");
    if (!stream)
        return errno;
    unsigned char bytes[16384];
    errno = ECANCELED; /* unless the lock or a read fails first */
    if (flock(fileno(stream), LOCK_SH | LOCK_NB) == 0)
        for (size_t n;
             !readers_stop_requested() && (n = fread(bytes, 1, sizeof bytes, stream)) > 0;)
            file->crc = (uint32_t)crc32_z(file->crc, bytes, n);
    int error = feof(stream) ? 0 : errno;
    fclose(stream);
    return error;
}

/* A retry is a timer, so it holds no worker and no place in the queue. It is a member too, so the
 * request's time limit ends the retries. */
bool checksum(struct file *file) {
    int error = read_crc(file);
    if (error == EWOULDBLOCK) {
        int64_t pause = file->pause;
        file->pause *= 2;
        readers_task retry = readers_in_group(file->group, readers_task_checksum(file));
        error = readers_schedule(readers_current(), NULL, retry, pause);
    }
    if (error)
        file->error = error;
    return !error;
}

void report(int fd) {
    readers_stats stats = readers_get_stats(readers_current());
    dprintf(fd, "so far %" PRIu64 " failed, %" PRIu64 " refused\n", stats.failed, stats.rejected);
}

int start_reports(readers_executor *pool, int fd) {
    const int64_t minute = READERS_SECONDS(60);
    return readers_schedule_at_fixed_rate(pool, NULL, readers_task_report(fd), minute, minute);
}

/* One short line always fits a socket's buffer. If the client has gone, nobody misses it. */
void answer(int fd, const char *word, const char *detail) {
    dprintf(fd, "%s %s\n", word, detail);
    close(fd);
}

static void answer_with_checksums(const struct request *request) {
    char line[MOST_FILES * sizeof " ffffffff"];
    char *end = line;
    for (size_t i = 0; i < request->count; i++)
        end += sprintf(end, " %08x", request->files[i].crc);
    answer(request->fd, "ok", line + 1);
}

/* The others were stopped because of it. */
static int cause_of_failure(const struct request *request) {
    for (size_t i = 0; i < request->count; i++)
        if (request->files[i].error && request->files[i].error != ECANCELED)
            return request->files[i].error;
    return EIO;
}

void reply_and_free(struct request *request) {
    int outcome = readers_group_wait(request->pool, &request->group, 0);
    if (request->was_refused)
        answer(request->fd, "busy", "try again later");
    else if (outcome == ECANCELED)
        answer(request->fd, "error", "out of time");
    else if (outcome == EIO)
        answer(request->fd, "error", strerror(cause_of_failure(request)));
    else
        answer_with_checksums(request);
    free(request);
}

static void fan_out(readers_executor *pool, struct request *request) {
    readers_group *group = &request->group;
    for (char *rest = request->names, *name; (name = strsep(&rest, "\t"));) {
        struct file *file = &request->files[request->count++];
        *file = (struct file){.name = name, .group = group, .pause = READERS_MILLISECONDS(10)};
        int error = readers_execute(pool, readers_in_group(group, readers_task_checksum(file)));
        if (error && error != ECANCELED) {
            request->was_refused = true;
            readers_group_cancel(pool, group, true);
        }
    }
    /* An empty group is answered here, since "busy" must not wait for a worker. */
    if (readers_group_wait(pool, group, 0) != ETIMEDOUT ||
        readers_group_then(pool, group, readers_task_reply_and_free(request)) != 0)
        reply_and_free(request);
}

void start_request(readers_executor *pool, int fd, const char *text, int64_t time_limit) {
    size_t length = strcspn(text, "\r\n");
    size_t files = 1;
    for (size_t i = 0; i < length; i++)
        files += text[i] == '\t';
    if (files > MOST_FILES || memchr(text, '/', length)) {
        answer(fd, "error", files > MOST_FILES ? "too many files" : "not a plain file name");
        return;
    }
    struct request *request = malloc(sizeof *request);
    if (!request) {
        answer(fd, "busy", "out of memory");
        return;
    }
    *request = (struct request){
        .pool = pool, .fd = fd, .group = {.cancel_on_failure = true, .time_limit = time_limit}};
    memcpy(request->names, text, length);
    fan_out(pool, request);
}
