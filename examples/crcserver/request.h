#ifndef REQUEST_H
#define REQUEST_H

#include "readers.h"

enum { REQUEST_SIZE = 1024 };

/* Sends one line, and closes the descriptor. */
void answer(int fd, const char *word, const char *detail);

/* Takes the descriptor, and sees that it gets one answer. Never waits. `text` opens with a line of
 * file names, with tabs between them. */
void start_request(readers_executor *pool, int fd, const char *text, int64_t time_limit);

/* Writes a line of counts to the descriptor every minute, until the pool shuts down. */
int start_reports(readers_executor *pool, int fd);

#endif
