/* The suite's hooks: they count their calls, and run whatever probe a test has set. */
#ifndef PROBES_H
#define PROBES_H

#include "jobs.h"

enum hook { THREAD_START, THREAD_STOP, TERMINATED, BEFORE, AFTER, FAILURE, SATURATED, DONE, HOOKS };

/* The probe's job is NULL in hooks that get no task. on_thread_start returns what it returns. */
void set_probe(enum hook hook, job_action *probe);
/* A probe that makes on_thread_start fail. */
int refuse_to_start(struct job *job);
int calls_of(enum hook hook);
/* Calls of the task hooks for any task but `work`. */
int hooks_around_other_tasks(void);
void reset_probes(void);

#endif
