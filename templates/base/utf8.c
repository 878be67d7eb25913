//> Checking text

static bool pool__is_utf8(const char *text) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    for (const unsigned char *byte = (const unsigned char *)text; *byte;) {
        uint32_t code = *byte++;
        if (code < 0x80)
            continue;
        if (code < 0xC0 || code >= 0xF8)
            return false;
        int more = code < 0xE0 ? 1 : code < 0xF0 ? 2 : 3;
        code &= 0x3FU >> more;
        for (int i = 0; i < more; i++) {
            if ((*byte & 0xC0) != 0x80)
                return false;
            code = code << 6 | (*byte++ & 0x3FU);
        }
        if (code < least[more] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
            return false;
    }
    return true;
}
