/* Naps under a hail of signals. With so much timer slack, what nanosleep reports as left only ever
 * grows, so a nap that went by that would not end. */
#include "errands.c" // NOLINT(bugprone-suspicious-include)

#include <sys/time.h>

static void ignore(int signal_number) {
    (void)signal_number;
}

long errand(void *argument) {
    return argument != NULL;
}

int main(void) {
    enum { NAP = 20000000 };
    if (sigaction(SIGALRM, &(struct sigaction){.sa_handler = ignore}, NULL) ||
        prctl(PR_SET_TIMERSLACK, 500000000UL, 0UL, 0UL, 0UL) ||
        setitimer(ITIMER_REAL, &(struct itimerval){{0, 200}, {0, 200}}, NULL))
        return 1;
    int64_t start = errands__now();
    errands__nap(NAP);
    puts(errands__now() - start >= NAP ? "rested" : "woken early");
    return 0;
}
