/* Takes the tour like a hardened service: a call that sets a thread's resources kills it, and the
 * only futex commands are those that pthreads use. With an argument, it makes such a call. */
#include <errno.h>
#include <linux/filter.h>
#include <linux/futex.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define SKIP_UNLESS(value, count) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, count)
#define VERDICT(verdict) BPF_STMT(BPF_RET | BPF_K, verdict)
#define KILL_ON(value) SKIP_UNLESS(value, 1), VERDICT(SECCOMP_RET_KILL_PROCESS)

int tour(void);

int main(int argc, char **argv) {
    (void)argv;
    struct sock_filter rules[] = {LOAD(nr), KILL_ON(SYS_sched_setaffinity),
        KILL_ON(SYS_setpriority), KILL_ON(SYS_sched_setscheduler), KILL_ON(SYS_sched_setparam),
        KILL_ON(SYS_sched_setattr), SKIP_UNLESS(SYS_futex, 3), LOAD(args[1]),
        SKIP_UNLESS(FUTEX_WAKE_OP_PRIVATE, 1), VERDICT(SECCOMP_RET_ERRNO | ENOSYS),
        VERDICT(SECCOMP_RET_ALLOW)};
    struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter))
        return errno;
    if (argc > 1)
        setpriority(PRIO_PROCESS, 0, 1);
    printf("tour: %d\n", tour());
    return 0;
}
