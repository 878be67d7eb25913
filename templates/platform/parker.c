//> Looking at a parker

/* Whether pool__park would return true at once. */
static bool pool__is_unparked(const pool__parker *parker) {
    return atomic_load(&parker->state) == POOL__SIGNALLED;
}

/* Whether its owner has stopped spinning, so that an unpark would need the system. */
static bool pool__is_parked(const pool__parker *parker) {
    return atomic_load(&parker->state) == POOL__ASLEEP;
}
