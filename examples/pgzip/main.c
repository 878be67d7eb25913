/* A parallel gzip from standard input to standard output. Each block becomes a gzip member of its
 * own; gunzip reads members in a row as one file. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "zipper.h"

enum { BLOCK_SIZE = 256 * 1024, BLOCKS_PER_WORKER = 4, MOST_WORKERS = 1024 };

struct block {
    zipper_future job;
    size_t plain_size, packed_size;
    unsigned char plain[BLOCK_SIZE];
    unsigned char packed[BLOCK_SIZE + BLOCK_SIZE / 64]; /* Random bytes grow a little. */
};

static _Thread_local z_stream compressor;

int open_compressor(zipper_executor *pool) {
    enum { WINDOW_WITH_GZIP_HEADER = MAX_WBITS + 16, MEMORY_LEVEL = 8 };
    (void)pool;
    return deflateInit2(&compressor, Z_DEFAULT_COMPRESSION, Z_DEFLATED, WINDOW_WITH_GZIP_HEADER,
        MEMORY_LEVEL, Z_DEFAULT_STRATEGY);
}

void close_compressor(zipper_executor *pool) {
    (void)pool;
    deflateEnd(&compressor);
}

bool compress_block(struct block *block) {
    deflateReset(&compressor);
    compressor.next_in = block->plain;
    compressor.avail_in = (uInt)block->plain_size;
    compressor.next_out = block->packed;
    compressor.avail_out = sizeof block->packed;
    int status = deflate(&compressor, Z_FINISH);
    block->packed_size = compressor.total_out;
    return status == Z_STREAM_END;
}

static void require(int error, const char *what) {
    if (error) {
        fprintf(stderr, "pgzip: cannot %s: %s\n", what, strerror(error));
        exit(EXIT_FAILURE);
    }
}

static void start_block(zipper_executor *pool, struct block *block) {
    block->plain_size = fread(block->plain, 1, sizeof block->plain, stdin);
    require(ferror(stdin) ? errno : 0, "read");
    require(zipper_submit(pool, &block->job, zipper_task_compress_block(block)), "start a worker");
}

static void finish_block(struct block *block) {
    require(zipper_get(&block->job, ZIPPER_FOREVER), "compress");
    require(fwrite(block->packed, block->packed_size, 1, stdout) == 1 ? 0 : errno, "write");
}

/* A ring of blocks keeps the output in order and the memory flat: the oldest is written out
 * before its place is filled again. */
static void compress_all(zipper_executor *pool) {
    size_t places = BLOCKS_PER_WORKER * zipper_get_stats(pool).max_size;
    struct block *ring = malloc(places * sizeof *ring);
    require(ring ? 0 : ENOMEM, "start");
    size_t started = 0;
    size_t finished = 0;
    while (!feof(stdin)) {
        if (started - finished == places)
            finish_block(&ring[finished++ % places]);
        start_block(pool, &ring[started++ % places]);
    }
    while (finished < started)
        finish_block(&ring[finished++ % places]);
    free(ring);
}

static _Noreturn void usage(void) {
    fprintf(stderr, "usage: pgzip [-j WORKERS] <FILE >FILE.gz   (1 to %d workers)\n", MOST_WORKERS);
    exit(2);
}

int main(int argc, char **argv) {
    zipper_options options = {0};
    for (int option; (option = getopt(argc, argv, "j:")) != -1;) {
        char *rest;
        long workers = option == 'j' ? strtol(optarg, &rest, 10) : 0;
        if (workers < 1 || workers > MOST_WORKERS || *rest)
            usage();
        options.cpus = (unsigned)workers;
    }
    if (optind < argc || isatty(STDOUT_FILENO))
        usage();

    zipper_executor *pool;
    require(zipper_create(&pool, &options), "create the pool");
    compress_all(pool);
    zipper_destroy(pool);
    require(fclose(stdout) == 0 ? 0 : errno, "write");
    return EXIT_SUCCESS;
}
