//> Writing a report

/* Only whole numbers are formatted, so the locale changes nothing. The first error is kept. */
typedef struct pool__report {
    FILE *out;
    int error;
} pool__report;

static void pool__note_write(pool__report *report, int result) {
    if (result < 0 && !report->error)
        report->error = errno ? errno : EIO;
}

#define POOL__PRINT(report, ...) pool__note_write(report, fprintf((report)->out, __VA_ARGS__))

/* Prints the text, and then nanoseconds in a unit of 10 to the power of `digits` of them. */
static void pool__print_time(pool__report *report, const char *text, int64_t time, int digits) {
    long long unit = digits == 3 ? 1000 : 1000000000;
    POOL__PRINT(report, "%s%lld.%0*lld", text, time / unit, digits, time % unit);
}

static int pool__finish_report(pool__report *report) {
    pool__note_write(report, fflush(report->out));
    return report->error;
}
