//> Lists

/* A list is linked through its members. Zeroed, it is empty. The first link's `previous` is left
 * stale, so that taking from the front touches no other member's cache line. */

#define POOL__OWNER(link, type, member) ((type *)(void *)((char *)(link)-offsetof(type, member)))

/* At the front, if `previous` is NULL. */
static void pool__insert_after(pool__list *list, pool__link *previous, pool__link *link) {
    pool__link **place = previous ? &previous->next : &list->first;
    link->previous = previous;
    link->next = previous == list->last ? NULL : *place;
    *place = link;
    *(link->next ? &link->next->previous : &list->last) = link;
}

static void pool__append(pool__list *list, pool__link *link) {
    pool__insert_after(list, list->last, link);
}

/* NULL for the first. */
static pool__link *pool__before(const pool__list *list, const pool__link *link) {
    return link == list->first ? NULL : link->previous;
}

static void pool__unlink(pool__list *list, pool__link *link) {
    pool__link *previous = pool__before(list, link);
    *(previous ? &previous->next : &list->first) = link->next;
    if (!link->next)
        list->last = previous;
    else if (previous)
        link->next->previous = previous;
}

/* Moves the first to the back, and returns it. */
static pool__link *pool__rotate(pool__list *list) {
    pool__link *first = list->first;
    pool__unlink(list, first);
    pool__append(list, first);
    return first;
}
