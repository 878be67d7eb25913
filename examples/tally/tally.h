/* libtally counts the bytes of a stream in the background. Its users never see its pool. */
#ifndef TALLY_H
#define TALLY_H

#include <stddef.h>
#include <stdint.h>

#if !defined(TALLY_BUILD_SHARED)
#define TALLY_API
#elif defined(_WIN32)
#define TALLY_API __declspec(dllexport)
#else
#define TALLY_API __attribute__((visibility("default")))
#endif

struct tally;

struct tally_settings {
    unsigned threads; /* 0: one for each CPU */
    size_t queue_size; /* how many pieces may wait; 0: 16 */

    /* The source of all the library's memory. They are called on any thread, two at once. */
    void *(*allocate)(void *context, size_t size, size_t alignment);
    void (*deallocate)(void *context, void *memory, size_t size);
    void *context;
};

/* Returns 0, EINVAL, ENOMEM, or EAGAIN if a thread could not be set up. */
TALLY_API int tally_open(struct tally **tally, const struct tally_settings *settings);

/* Copies the bytes, and waits while the queue is full. Returns 0 or ENOMEM. */
TALLY_API int tally_add(struct tally *tally, const void *bytes, size_t size);

/* Gives how often each byte came, and frees everything. */
TALLY_API void tally_close(struct tally *tally, uint64_t counts[256]);

#endif
