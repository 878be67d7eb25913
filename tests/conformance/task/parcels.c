/* Arguments of several kilobytes. */
#include "support/suite.h"

static atomic_int parcels_carried, parcels_lost;

static void assert_whole(const struct parcel *parcel) {
    unsigned char differences = 0;
    for (size_t i = 0; i < sizeof parcel->bytes; i++)
        differences |= parcel->bytes[i] ^ (unsigned char)(parcel->label + i % 251);
    assert_int_equal(differences, 0);
}

#if LARGE_ARGUMENTS
int carry(struct parcel parcel, int label) {
    assert_whole(&parcel);
    assert_int_equal(parcel.label, label);
    parcels_carried++;
    return label;
}

void lose(struct parcel parcel, int label) {
    assert_whole(&parcel);
    assert_int_equal(parcel.label, label);
    parcels_lost++;
}
#define PARCEL_OF(task) (&(task).args.carry.parcel)
#else
ABSENT pool_task pool_task_carry(struct parcel, int);
#define PARCEL_OF(task) ((const struct parcel *)(const void *)&(task))
#endif

static pool_task parcel_task(unsigned label) {
    struct parcel parcel = {.label = label};
    for (size_t i = 0; i < sizeof parcel.bytes; i++)
        parcel.bytes[i] = (unsigned char)(label + i % 251);
    pool_task task = pool_task_carry(parcel, (int)label);
    task.priority = (int)(label % 5);
    return task;
}

static int pass_parcels_on(struct job *job) {
    pool_fork(&job[1].future, parcel_task(1));
    assert_ok(pool_execute(pool, parcel_task(2)));
    return pool_join(&job[1].future);
}

TEST(large_arguments_arrive_whole_however_they_are_handed_in, LARGE_ARGUMENTS) {
    parcels_carried = 0;
    REPEAT (80) {
        assert_ok(pool_try_execute(pool, parcel_task((unsigned)round), POOL_FOREVER));
        assert_ok(pool_try_execute(pool, pool_task_ping(), POOL_FOREVER));
    }
    assert_ok(await_idle(NULL));
    pool_task task = parcel_task(100);
    assert_ok(pool_execute_all(pool, &task, 1, NULL));
    assert_ok(await_idle(NULL));
    assert_ok(pool_invoke(pool, &new_job()->future, parcel_task(101)));
    assert_ok(pool_invoke_all(pool, &new_job()->future, &task, 1, POOL_FOREVER));
    if (TIMERS)
        assert_ok(pool_schedule(pool, NULL, parcel_task(102), MANUAL_CLOCK ? 0 : BRIEFLY));
    if (STEALING_QUEUE) {
        struct job *job = new_jobs(2);
        job->body = pass_parcels_on;
        assert_ok(result_of(job));
    }
    assert_ok(await_idle(NULL));
    assert_int_equal(parcels_carried, 83 + TIMERS + 2 * STEALING_QUEUE);
}

TEST(large_arguments_stay_whole_among_cancels_and_when_they_are_handed_back, LARGE_ARGUMENTS,
    QUEUES(4)) {
    enum { KEPT = LESSER(ROOM - 1, 70) };
    parcels_carried = parcels_lost = 0;
    occupy();
    pool_future *future = &new_job()->future;
    REPEAT (KEPT) {
        assert_ok(pool_submit(pool, future, parcel_task(1000)));
        assert_ok(pool_execute(pool, parcel_task((unsigned)round)));
        assert_ok(pool_cancel(future, false));
    }
    pool_task pending[2];
    assert_int_equal(pool_shutdown_now(pool, pending, 2), KEPT);
    REPEAT (2)
        assert_whole(PARCEL_OF(pending[round]));
    assert_int_equal(parcels_lost, 2 * KEPT - 2);
    assert_int_equal(parcels_carried, 0);
}
