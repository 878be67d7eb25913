//> Lists

/* A list is linked through its members. Zeroed, it is empty. The first link's `previous` is the
 * last link, and the last one's `next` is NULL. */

#define POOL__OWNER(link, type, member) ((type *)(void *)((char *)(link)-offsetof(type, member)))

static void pool__prepend(pool__list *list, pool__link *link) {
    pool__link *first = list->first;
    link->next = first;
    link->previous = first ? first->previous : link;
    if (first)
        first->previous = link;
    list->first = link;
}

static void pool__append(pool__list *list, pool__link *link) {
    pool__link *first = list->first;
    if (!first) {
        pool__prepend(list, link);
        return;
    }
    link->next = NULL;
    link->previous = first->previous;
    first->previous->next = link;
    first->previous = link;
}

static void pool__unlink(pool__list *list, pool__link *link) {
    //> NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a waiter is woken once
    pool__link *first = list->first;
    (link->next ? link->next : first)->previous = link->previous;
    if (link == first)
        list->first = link->next;
    else
        link->previous->next = link->next;
}

#if POOL__HAS_LOANS
/* Empties `from`. */
static void pool__move_to_front(pool__list *to, pool__list *from) {
    pool__link *first = from->first;
    if (!first)
        return;
    if (to->first) {
        pool__link *last = first->previous;
        first->previous = to->first->previous;
        last->next = to->first;
        to->first->previous = last;
    }
    to->first = first;
    from->first = NULL;
}
#endif
