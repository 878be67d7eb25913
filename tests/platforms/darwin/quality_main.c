/* Prints whether a worker has its creator's quality class, though its starter has a policy. */
#include "darwin.h"
#include "errands.h"

long errand(void *argument) {
    (void)argument;
    return darwin_quality;
}

int main(void) {
    errands_executor *pool;
    errands_future job;
    if (pthread_set_qos_class_self_np(QOS_CLASS_UTILITY, 0) || errands_create(&pool, NULL) ||
        pthread_setschedparam(pthread_self(), SCHED_BATCH, &(struct sched_param){0}) ||
        errands_invoke(pool, &job, errands_task_errand(NULL)))
        return 1;
    puts(job.result.errand == QOS_CLASS_UTILITY ? "inherited" : "lost");
    return errands_destroy(pool);
}
