//> A descriptor that can be made readable and unreadable.

/* Non-blocking and close-on-exec: an eventfd on Linux, a pipe elsewhere. */
typedef struct pool__beacon {
    int read_end, write_end;
    bool is_open, is_lit;
} pool__beacon;

#if defined(__linux__) && !defined(POOLGEN_PORTABLE)
#include <sys/eventfd.h>

static bool pool__open_beacon(pool__beacon *beacon) {
    beacon->read_end = beacon->write_end = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    beacon->is_open = beacon->read_end >= 0;
    return beacon->is_open;
}
#else
#include <fcntl.h>

static bool pool__open_beacon(pool__beacon *beacon) {
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    for (int i = 0; i < 2; i++) {
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
        fcntl(ends[i], F_SETFL, O_NONBLOCK);
    }
    *beacon = (pool__beacon){.read_end = ends[0], .write_end = ends[1], .is_open = true};
    return true;
}
#endif

static void pool__close_beacon(pool__beacon *beacon) {
    if (!beacon->is_open)
        return;
    close(beacon->read_end);
    if (beacon->write_end != beacon->read_end)
        close(beacon->write_end);
}

static void pool__set_beacon(pool__beacon *beacon, bool lit) {
    uint64_t token = 1;
    if (lit && !beacon->is_lit)
        beacon->is_lit = write(beacon->write_end, &token, sizeof token) > 0;
    else if (!lit && beacon->is_lit)
        beacon->is_lit = read(beacon->read_end, &token, sizeof token) < 0 && errno != EAGAIN;
}
