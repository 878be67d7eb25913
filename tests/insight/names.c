/* Leaves one task of each kind waiting, and stops for a debugger. */
#include "My_task.h"

#include <signal.h>
#include <stdlib.h>

My_task_executor *pool;

void b(int n) {
    (void)n;
}

void a_task_b(void) {
}

void Upper(void) {
}

void Mixed_task_B(int n) {
    (void)n;
}

static void leave_waiting(My_task_task task) {
    if (My_task_schedule(pool, NULL, task, MY_TASK_FOREVER) != 0)
        abort();
}

int main(void) {
    if (My_task_create(&pool, NULL) != 0)
        return 1;
    leave_waiting(My_task_task_b(1));
    leave_waiting(My_task_task_a_task_b());
    leave_waiting(My_task_task_Upper());
    leave_waiting(My_task_task_Mixed_task_B(2));
    return raise(SIGTRAP);
}
