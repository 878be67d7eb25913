//> Writing bytes as they are

#ifdef POOL__WINDOWS
/* From <io.h>, which would take names like `read` and `open`. */
_CRTIMP int __cdecl _setmode(int descriptor, int mode);

/* A text stream's descriptor adds the carriage returns, as the buffer is flushed. */
static int pool__begin_binary(FILE *stream) {
    enum { POOL__BINARY = 0x8000 };
    _lock_file(stream);
    (void)fflush(stream);
    return _fileno(stream) < 0 ? -1 : _setmode(_fileno(stream), POOL__BINARY);
}

/* Called with the stream flushed. */
static void pool__end_binary(FILE *stream, int mode) {
    if (mode != -1)
        _setmode(_fileno(stream), mode);
    _unlock_file(stream);
}
#else
static int pool__begin_binary(FILE *stream) {
    return 0;
}

static void pool__end_binary(FILE *stream, int mode) {
}
#endif
