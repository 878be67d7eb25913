//> Storage for a priority queue with no capacity: an array that doubles and halves.

enum { POOL__LEAST_ROOM = 64 };

static int pool__set_room(pool__queue *queue, size_t room) {
    if (room > SIZE_MAX / 2 / sizeof(pool__entry))
        return ENOMEM;
    pool__entry *entries = realloc(queue->entries, room * sizeof(pool__entry));
    if (!entries)
        return ENOMEM;
    queue->entries = entries;
    queue->room = room;
    return 0;
}

static int pool__open_queue(pool__queue *queue) {
    return pool__set_room(queue, POOL__LEAST_ROOM);
}

static int pool__make_room(pool__queue *queue) {
    return atomic_load(&queue->length) < queue->room ? 0 : pool__set_room(queue, queue->room * 2);
}

//> into take end
size_t room;
