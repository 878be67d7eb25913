#include "suite.h"

const char *report_of(report_writer *writer) {
    static char text[(METRICS ? 1 << 19 : 4096) + 512 * (THREAD_LIMIT + LESSER(TRACE, 4096))];
    FILE *file = tmpfile();
    assert_true(file != NULL);
    assert_ok(writer(pool, file));
    assert_ok(fseek(file, 0, SEEK_SET));
    size_t length = fread(text, 1, sizeof text, file);
    assert_true(length < sizeof text);
    text[length] = '\0';
    assert_ok(fclose(file));
    return text;
}

int occurrences(const char *text, const char *part) {
    int count = 0;
    for (text = strstr(text, part); text; text = strstr(text + 1, part))
        count++;
    return count;
}

double number_after(const char *text, const char *label) {
    const char *found = strstr(text, label);
    assert_true(found != NULL);
    return found ? strtod(found + strlen(label), NULL) : 0;
}
