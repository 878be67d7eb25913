/* A simulated machine: threads, a clock, memory and faults, all decided by one seed. */
#ifndef MACHINE_H
#define MACHINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef SIM_MAX_THREADS
#define SIM_MAX_THREADS 48
#endif
#define SIM_NEVER INT64_MAX

/* The program that runs on the machine provides these three. */

/* The first thread of a run. */
void program_main(void);
/* Called whenever every thread is blocked, and will be until the given time. It may read anything,
 * but must not block. */
void program_at_rest(int64_t until);
/* What the current run is about, for a failure report. */
const char *program_name(void);

/* Makes every decision of a run: a number below `count`. */
unsigned sim_choose(unsigned count);
bool sim_one_in(unsigned count);
/* Whether the resource that is being asked for is refused, and whether any has been. */
bool sim_fault(const char *resource);
bool sim_has_faulted(void);
/* From now on every resource is refused, or none is, whatever the seed had planned. */
void sim_set_famine(bool is_famine);

/* Ends the process with a report. */
__attribute__((format(printf, 1, 2))) _Noreturn void sim_fail(const char *format, ...);
#define REQUIRE(condition, ...) ((condition) ? (void)0 : sim_fail(__VA_ARGS__))
/* Adds a line to the trace of a replay. */
__attribute__((format(printf, 1, 2))) void sim_note(const char *format, ...);

int sim_self(void);
/* The errno that the pool sees on this thread. */
int *sim_errno(void);
int sim_spawn(void *(*entry)(void *), void *argument);
void sim_join(int thread);
/* Whether the pool started this thread, and it has not exited. */
bool sim_is_live_worker(int thread);
unsigned sim_unjoined_workers(void);

/* A point at which another thread may run. */
void sim_step(void);
/* One at which another is likely to. */
void sim_dawdle(void);
/* Returns false if the deadline came before a sim_wake. Neither orders memory. */
bool sim_block(const void *channel, int64_t deadline);
unsigned sim_wake(const void *channel, unsigned most);
/* Waits until every other thread is blocked, and sees all that they have done. */
void sim_settle(void);
/* Whether any thread sleeps with a time-out. */
bool sim_has_alarms(void);
int64_t sim_now(void);
/* So many readings of the clock, or naps, take no time. */
void sim_hold_clock(unsigned readings);

/* While this is set, the pool's code runs without scheduling points and orders no memory. */
extern bool sim_observing;

/* The memory is filled with junk. Touching it after sim_free, or never freeing it, fails the run.
 */
void *sim_allocate(size_t size);
void sim_free(void *memory);
bool sim_is_readable(int descriptor);

/* The program is not instrumented, so it declares the accesses and the ordering that matter. */
void sim_read(const void *address, size_t size);
void sim_write(const void *address, size_t size);
void sim_release(const void *object);
void sim_acquire(const void *object);
/* From now on this thread sees the stores that others had seen when they called this. It is for a
 * check that relies on what another thread has done, and hides no data race. */
void sim_compare_notes(void);

#endif
