//> Seats

/* All here is called with the pool's lock, or when there is no other thread. */

static bool pool__add_seat(pool_executor *self) {
    pool__worker *seat = pool__zeroed(POOL__NEW(self->context, 1, pool__worker), sizeof *seat);
    if (!seat)
        return false;
    seat->frame = (pool__frame){.executor = self, .worker = seat};
    seat->next = self->seats;
    seat->index = seat->next ? seat->next->index + 1 : 0;
#if POOL__HAS_FIFO
    seat->reader.next = self->readers;
    self->readers = &seat->reader;
#endif
#if POOL__HAS_STEALING
    pool__equip_for_stealing(self, seat);
#endif
    self->seats = seat;
    self->free_seats = seat;
    return true;
}

/* Starts a thread in the free seat with the lowest index. Gives 0, EAGAIN or ENOMEM. */
static int pool__fill_seat(pool_executor *self, pool__worker **filled) {
    if (!self->free_seats && !pool__add_seat(self))
        return ENOMEM;
    pool__worker *seat = self->free_seats;
#if POOL__HAS_METRICS
    if (!pool__open_histograms(self, seat))
        return ENOMEM;
#endif
    pool__thread thread;
    if (!pool__start_thread(&thread, &self->heritage, self->stack_size, seat)) {
#if POOL__HAS_METRICS
        pool__close_histograms(self, seat);
#endif
        return EAGAIN;
    }
#if POOL__HAS_VACANCIES
    pool__reuse_seat(self, seat);
#else
    self->free_seats = NULL;
#endif
    seat->thread = thread;
    seat->has_thread = seat->is_seated = true;
    *filled = seat;
    return 0;
}

static void pool__vacate_seat(pool_executor *self, pool__worker *seat) {
    seat->is_seated = false;
#if POOL__HAS_METRICS
    pool__close_histograms(self, seat);
#endif
#if POOL__HAS_VACANCIES
    pool__free_seat(self, seat);
#endif
#if POOL__HAS_STEALING
    pool__strip_own_tasks(self, seat);
#endif
}

static void pool__close_seats(pool_executor *self) {
    for (pool__worker *seat = self->seats; seat; seat = seat->next)
        if (seat->has_thread)
            pool__join_thread(seat->thread);
    for (pool__worker *seat = self->seats, *next; seat; seat = next) {
        next = seat->next;
#if POOL__HAS_RECORDS
        pool__return_kept_records(self, seat, 0);
#endif
#if POOL__HAS_STEALING
        pool__close_ring(&seat->own_tasks);
#endif
        pool__deallocate(self->context, seat, sizeof *seat);
    }
}

//> into worker fields
/* Guarded by the pool's lock. */
pool__thread thread;
bool has_thread; /* that is yet to be joined */
bool is_seated; /* a debugger reads it too */

//> into locked fields
pool__worker *free_seats;
