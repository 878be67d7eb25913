//> What is called before it is defined

#if POOL__HAS_STRANDED_JOBS
static void pool__drop_stranded(pool_executor *self);
#endif
#if POOL__HAS_HELD_JOBS
static void pool__serve_ready(pool_executor *self);
#endif
#if POOL__HAS_GROUPS
static void pool__end_member(pool_executor *self, pool_future *member, pool_state outcome);
static void pool__release_group(pool_executor *self, pool_group *group);
#endif
#if POOL__HAS_LANES
static int pool__check_lane(const pool__job *job);
static void pool__join_lane(pool_future *future);
static void pool__end_turn(pool_executor *self, pool_future *future);
static void pool__leave_lane(pool_executor *self, pool_future *future);
static void pool__unpost_from_lane(pool_executor *self, pool_future *post);
static void pool__deliver_to_lane(pool_executor *self, pool_future *post);
#endif
#if POOL__HAS_LOANS
static inline void pool__recall_loan(pool_executor *self);
#endif
#if POOL__HAS_LANES && POOL__HAS_CAPACITY
static void pool__offer_room(pool_executor *self);
#endif
#if POOL__HAS_MANUAL_CLOCK
static void pool__wake_all(pool_executor *self, pool__list *list);
#endif
