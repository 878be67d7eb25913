#ifndef SCHEDULE_H
#define SCHEDULE_H

#include "jobs.h"

/* Writes the file `heartbeat` at every tick, and logs the load at every second one and the free
 * space in `folder` at every fifth. Both strings must outlive the pool. */
int schedule_jobs(jobs_executor *pool, const char *folder, const char *heartbeat, int64_t tick);

#endif
