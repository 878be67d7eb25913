//> The ways in which a task ends

typedef enum pool__ending {
    POOL__DROPPED, /* it will never run, or never again */
    POOL__SUCCEEDED,
    POOL__FAILED,
#if POOL__HAS_TIMERS
    POOL__SERIES_FAILED, /* and so is dropped too */
#endif
    POOL__HANDED_BACK /* by pool_shutdown_now */
} pool__ending;

static pool_state pool__outcome_of(pool__ending ending) {
    if (ending == POOL__DROPPED || ending == POOL__HANDED_BACK)
        return POOL_CANCELLED;
    return ending == POOL__SUCCEEDED ? POOL_SUCCEEDED : POOL_FAILED;
}
