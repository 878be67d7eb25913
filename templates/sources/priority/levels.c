//> A list in order of priority

/* Futures are linked through themselves, the highest priority first and equals in order. The last
 * of each priority is also a node of a splay tree, which finds where a newcomer goes. So with few
 * priorities each step takes constant time, and nothing is ever allocated. */
typedef struct pool__levels {
    pool__list list;
    pool_future *root;
} pool__levels;

enum { POOL__LOWER, POOL__HIGHER };

/* Returns the new root: the node of that priority, or else one next to it. Takes NULL. */
static pool_future *pool__splay(pool_future *node, int priority) {
    if (!node || node->task.priority == priority)
        return node;
    pool_future *trees[2];
    pool_future **ends[2] = {&trees[POOL__LOWER], &trees[POOL__HIGHER]};
    while (node->task.priority != priority) {
        int side = priority > node->task.priority;
        pool_future *child = node->levels[side];
        if (child && child->task.priority != priority &&
            (priority > child->task.priority) == side) {
            node->levels[side] = child->levels[!side];
            child->levels[!side] = node;
            node = child;
            child = node->levels[side];
        }
        if (!child)
            break;
        *ends[!side] = node;
        ends[!side] = &node->levels[side];
        node = child;
    }
    for (int side = POOL__LOWER; side <= POOL__HIGHER; side++) {
        *ends[side] = node->levels[side];
        node->levels[side] = trees[side];
    }
    return node;
}

static void pool__replace_root(pool__levels *levels, pool_future *future) {
    memcpy(future->levels, levels->root->levels, sizeof future->levels);
    levels->root->is_last_of_level = false;
    future->is_last_of_level = true;
    levels->root = future;
}

static void pool__add_to_levels(pool__levels *levels, pool_future *future) {
    int priority = future->task.priority;
    pool_future *root = levels->root = pool__splay(levels->root, priority);
    pool_future *previous = root;
    if (root && root->task.priority == priority) {
        pool__replace_root(levels, future);
    } else {
        int side = root && root->task.priority > priority;
        future->levels[side] = root;
        future->levels[!side] = root ? pool__splay(root->levels[!side], priority) : NULL;
        if (root)
            root->levels[!side] = NULL;
        future->is_last_of_level = true;
        levels->root = future;
        previous = future->levels[POOL__HIGHER];
    }
    pool__insert_after(&levels->list, previous ? &previous->link : NULL, &future->link);
}

static void pool__remove_from_levels(pool__levels *levels, pool_future *future) {
    int priority = future->task.priority;
    pool_future *previous = pool__future_at(pool__before(&levels->list, &future->link));
    pool__unlink(&levels->list, &future->link);
    if (!future->is_last_of_level)
        return;
    pool__splay(levels->root, priority);
    levels->root = future;
    future->is_last_of_level = false; /* a series comes back */
    if (previous && previous->task.priority == priority) {
        pool__replace_root(levels, previous);
    } else if (future->levels[POOL__HIGHER]) {
        levels->root = pool__splay(future->levels[POOL__HIGHER], priority);
        levels->root->levels[POOL__LOWER] = future->levels[POOL__LOWER];
    } else {
        levels->root = future->levels[POOL__LOWER];
    }
}

//> into future fields
pool_future *levels[2]; /* while it is the last of its priority */

//> into future flags
bool is_last_of_level;
