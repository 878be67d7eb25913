/* Failure reports, and the trace of a replay. */
#include "parts.h"

#include <inttypes.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_PLACES = 4096, MAX_DEPTH = 256, CALLERS_SHOWN = 3 };

bool is_tracing;

static const char *program;
static uint64_t seed;
static const void *callers[SIM_MAX_THREADS][MAX_DEPTH];
static unsigned depths[SIM_MAX_THREADS];

void begin_report(const char *program_path, uint64_t run_seed) {
    program = program_path;
    seed = run_seed;
    memset(depths, 0, sizeof depths);
}

void __tsan_func_entry(const void *caller) {
    callers[sim_self()][depths[sim_self()]++ % MAX_DEPTH] = caller;
}

void __tsan_func_exit(void) {
    depths[sim_self()]--;
}

/* Where the pool's current function was called from is level 1. NULL beyond the pool's frames. */
const void *caller_at(unsigned level) {
    int self = sim_self();
    return level < depths[self] ? callers[self][(depths[self] - level) % MAX_DEPTH] : NULL;
}

/* The function and line of a return address. */
const char *place_of(const void *code) {
    static struct {
        const void *code;
        char text[120];
    } places[MAX_PLACES];
    size_t i = 0;
    while (i < MAX_PLACES - 1 && places[i].code && places[i].code != code)
        i++;
    if (places[i].code == code)
        return places[i].text;
    places[i].code = code;
    char command[100];
    snprintf(command, sizeof command, "addr2line -fps -e /proc/%d/exe %#" PRIxPTR, getpid(),
        (uintptr_t)code - 1);
    FILE *answer = popen(command, "r");
    if (answer && fgets(places[i].text, sizeof places[i].text, answer))
        places[i].text[strcspn(places[i].text, "(\n")] = '\0';
    if (answer)
        pclose(answer);
    return places[i].text;
}

void sim_note(const char *format, ...) {
    if (!is_tracing)
        return;
    printf("%" PRId64 " us, thread %d: ", sim_now() / 1000, sim_self());
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
}

void trace(const char *action, const void *address, uint64_t value, const void *code) {
    if (!is_tracing)
        return;
    int self = sim_self();
    printf(
        "    thread %d: %s %#" PRIx64 " at %p, %s", self, action, value, address, place_of(code));
    for (unsigned i = 1; i <= CALLERS_SHOWN && caller_at(i); i++)
        printf(" < %s", place_of(caller_at(i)));
    putchar('\n');
}

void sim_fail(const char *format, ...) {
    printf("FAILED seed %" PRIu64 " (%s), thread %d: ", seed, program_name(), sim_self());
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    printf("\nReplay it with: %s --trace %" PRIu64 "\n", program, seed);
    exit(EXIT_FAILURE);
}

/* The process is lost anyway, so it is worth risking stdio for the seed. */
static void on_signal(int number) {
    sim_fail("%s", strsignal(number)); /* NOLINT(bugprone-signal-handler) */
}

void report_crashes(void) {
    static char stack[1 << 16];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGALRM};
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        sigaction(signals[i], &action, NULL);
}
