/* A request is a group with one task for each file. Its continuation answers and frees it, so there
 * is no lock, count or timer here. */
#include "request.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

enum { MOST_FILES = 8 };

struct request {
    readers_executor *pool;
    readers_group group;
    readers_future files[MOST_FILES];
    size_t count;
    bool was_refused;
    int fd;
    char names[REQUEST_SIZE];
};

int64_t checksum(const char *name) {
    FILE *file = fopen(name, "r");
    if (!file)
        return -1;
    uLong crc = 0;
    unsigned char bytes[16384];
    errno = ECANCELED; /* unless a read fails first */
    for (size_t n; !readers_stop_requested() && (n = fread(bytes, 1, sizeof bytes, file)) > 0;)
        crc = crc32_z(crc, bytes, n);
    bool whole = feof(file);
    fclose(file);
    return whole ? (int64_t)crc : -1;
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
        end += sprintf(end, " %08x", (uint32_t)request->files[i].result.checksum);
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
        readers_task task = readers_in_group(group, readers_task_checksum(name));
        int error = readers_submit(pool, &request->files[request->count++], task);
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
