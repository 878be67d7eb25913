//> signals = "blocked".
//> into signal mask
/* Faults and the profiler's tick belong to the thread that caused them. */
static const int own[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGPROF, SIGSEGV, SIGSYS, SIGTRAP};
sigfillset(&heritage->signal_mask);
for (size_t i = 0; i < sizeof own / sizeof *own; i++)
    sigdelset(&heritage->signal_mask, own[i]);
