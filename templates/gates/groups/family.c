//> Groups within groups

/* A family has one lock: that of its root. A group that is in use is attached to its parent, which
 * counts it as one hold. All that a group inherits is read from its ancestors, which outlive it. */

/* The header declares it plain, for the sake of C99 and C++. */
static _Atomic(pool_group *) *pool__known_root(const pool_group *group) {
    return pool__without_const(&group->pool__root);
}

/* Needs no lock, as the next does not. */
static pool_group *pool__root_of(pool_group *group) {
    for (; group->parent; group = group->parent) {
        pool_group *root = *pool__known_root(group);
        if (root)
            return root;
    }
    return group;
}

/* The group may be NULL. */
static bool pool__is_within(const pool_group *group, const pool_group *ancestor) {
    while (group && group != ancestor)
        group = group->parent;
    return group;
}

/* The rest is called with the family's lock. */

static void pool__attach(pool_group *group) {
    pool_group *root = pool__root_of(group);
    for (; group->parent && !*pool__known_root(group); group = group->parent) {
        *pool__known_root(group) = root;
        pool__append(&group->parent->pool__children, &group->pool__sibling);
        group->parent->pool__holds++;
    }
}

/* For a group that is no longer in use. Returns the parent that it has yet to leave, or NULL. */
static pool_group *pool__detach(pool_group *group) {
    if (!*pool__known_root(group))
        return NULL;
    *pool__known_root(group) = NULL;
    pool__unlink(&group->parent->pool__children, &group->pool__sibling);
    return group->parent;
}

/* The next of the attached descendants of `top`, each before its children, or NULL. */
static pool_group *pool__next_within(const pool_group *top, const pool_group *group) {
    pool__link *link = group->pool__children.first;
    for (; !link && group != top; group = group->parent)
        link = group->pool__sibling.next;
    return link ? POOL__OWNER(link, pool_group, pool__sibling) : NULL;
}
