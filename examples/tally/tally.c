#include "tally.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>

#include "tally_pool.h"

struct tally {
    struct tally_settings settings;
    tally_pool_executor *pool;
    _Atomic uint64_t counts[256];
};

/* The spec names these two, and the pool passes them options.context. */
void *tally_allocate(void *context, size_t size, size_t alignment) {
    const struct tally_settings *settings = context;
    return settings->allocate(settings->context, size, alignment);
}

void tally_deallocate(void *context, void *memory, size_t size) {
    const struct tally_settings *settings = context;
    settings->deallocate(settings->context, memory, size);
}

void tally_count(struct tally *tally, unsigned char *copy, size_t size) {
    size_t counts[256] = {0};
    for (size_t i = 0; i < size; i++)
        counts[copy[i]]++;
    for (int byte = 0; byte < 256; byte++)
        tally->counts[byte] += counts[byte];
    tally_deallocate(&tally->settings, copy, size);
}

int tally_open(struct tally **tally, const struct tally_settings *settings) {
    struct tally *self =
        settings->allocate(settings->context, sizeof *self, _Alignof(struct tally));
    if (!self)
        return ENOMEM;
    *self = (struct tally){.settings = *settings};
    tally_pool_options options = {.context = &self->settings,
        .core_size = settings->threads,
        .capacity = settings->queue_size};
    int error = tally_pool_create(&self->pool, &options);
    if (error)
        tally_deallocate(&self->settings, self, sizeof *self);
    else
        *tally = self;
    return error;
}

int tally_add(struct tally *tally, const void *bytes, size_t size) {
    if (size == 0)
        return 0;
    unsigned char *copy = tally_allocate(&tally->settings, size, 1);
    if (!copy)
        return ENOMEM;
    memcpy(copy, bytes, size);
    int error = tally_pool_execute(tally->pool, tally_pool_task_tally_count(tally, copy, size));
    if (error)
        tally_deallocate(&tally->settings, copy, size);
    return error;
}

void tally_close(struct tally *tally, uint64_t counts[256]) {
    tally_pool_destroy(tally->pool);
    for (int byte = 0; byte < 256; byte++)
        counts[byte] = tally->counts[byte];
    tally_deallocate(&tally->settings, tally, sizeof *tally);
}
