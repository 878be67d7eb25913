//> The door of a loop

/* A helper comes in by taking one from `room`. If there was none, that counts for nothing and is
 * never undone. A door is shut once the loop has no piece left to begin. */
enum { POOL__SHUT = -(1 << 30) };

/* A loop with no grain has proved worth more than one helper once it has lasted so long. */
enum { POOL__PROBATION = 5000 }; /* ns */

typedef struct pool__door {
    _Alignas(POOL__CACHE_LINE) atomic_int room;
    /* Set before `room`. They are apart from it, since all helpers write that at once. */
    _Alignas(POOL__CACHE_LINE) struct pool__loop *loop; /* read only by those who got in */
    _Atomic int64_t proven_at; /* the end of its probation, or 0 */
    atomic_bool lacks_leader; /* who stays to the end, for a caller that runs no piece */
} pool__door;

static bool pool__is_shut(int room) {
    return room < POOL__SHUT / 2;
}

static bool pool__is_on_probation(const pool__door *door) {
    int64_t proven_at = door->proven_at;
    return proven_at != 0 && pool__now() < proven_at;
}

/* How many workers are worth calling. */
static unsigned pool__demand_at(const pool__door *door) {
    int room = door->room;
    return room <= 0 ? 0 : room > 1 && !pool__is_on_probation(door) ? (unsigned)room : 1;
}

/* Returns false if the door is shut. */
static bool pool__give_room_back(pool__door *door) {
    for (int room = door->room; !pool__is_shut(room);)
        if (atomic_compare_exchange_weak(&door->room, &room, room > 0 ? room + 1 : 1))
            return true;
    return false;
}
