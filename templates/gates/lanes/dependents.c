//> Tasks that join their lane once their predecessors have ended

static bool pool__is_lane_closed(pool_executor *self, const pool_lane *lane) {
    pool__stripe *stripe = pool__lock_lane(self, lane);
    bool is_closed = lane->pool__is_closed;
    pool__unlock(&stripe->lock);
    return is_closed;
}

static void pool__expect_on_lane(pool_executor *self, pool_future *future) {
    pool__stripe *stripe = pool__lock_lane(self, future->task.lane);
    pool__append(&future->task.lane->pool__dependents, &future->link);
#if POOL__HAS_CHECKS
    pool__set_owner(&future->task.lane->pool__owner, self);
#endif
    pool__unlock(&stripe->lock);
}

/* For a node that has just been published. Gives the badges of the waits that need its task, and so
 * may now need one on a lane that they did not. */
static unsigned pool__badges_for(pool_executor *self, const pool__node *node) {
    const pool_task *task = &node->future->task;
    unsigned badges = 0;
    for (size_t i = 0; i < node->edge_count; i++) {
        const pool_future *predecessor = node->edges[i].predecessor;
        if (!predecessor->task.lane && !*pool__awaits_predecessors(predecessor))
            continue;
#if POOL__HAS_GROUPS
        if (task->group != predecessor->task.group)
            badges |= pool__badges_on(task->group);
#endif
        if (task->lane && task->lane != predecessor->task.lane) {
            pool__stripe *stripe = pool__lock_lane(self, task->lane);
            badges |= task->lane->pool__badges;
            task->lane->pool__badges = 0;
            pool__unlock(&stripe->lock);
        }
    }
    return badges;
}

/* Whatever the lane's room. One that is not ready comes only to end there. */
static void pool__arrive_on_lane(pool_executor *self, pool_future *future, bool is_ready) {
    pool_lane *lane = future->task.lane;
    pool__stripe *stripe = pool__lock_lane(self, lane);
    pool__unlink(&lane->pool__dependents, &future->link);
    lane->pool__places++;
    if (is_ready) {
        pool__enter_lane(self, stripe, future);
    } else {
        lane->pool__unfinished++;
        future->standing = POOL__OFF_TURN;
    }
    pool__unlock(&stripe->lock);
}
