//> A worker's name

/* Linux keeps 15 bytes. The number stays whole, and the stem is cut between characters. */
enum { POOL__NAME_SIZE = 16 };

static void pool__compose_name(char name[POOL__NAME_SIZE], const char *stem, unsigned number) {
    char suffix[12];
    size_t suffix_size = (size_t)snprintf(suffix, sizeof suffix, "-%u", number) + 1;
    size_t length = 0;
    while (stem[length] && length < POOL__NAME_SIZE - suffix_size)
        length++;
    while (length > 0 && (stem[length] & 0xC0) == 0x80)
        length--;
    memcpy(name, stem, length);
    memcpy(name + length, suffix, suffix_size);
}
