/* A parallel gzip from standard input to standard output. Each block becomes a gzip member of its
 * own; gunzip reads members in a row as one file. One thread reads, the pool compresses, and
 * another thread writes. */
#include <errno.h>
#include <pthread.h>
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

static zipper_executor *pool;
static zipper_lane lane;
static _Thread_local z_stream compressor;

int open_compressor(zipper_executor *unused) {
    enum { WINDOW_WITH_GZIP_HEADER = MAX_WBITS + 16, MEMORY_LEVEL = 8 };
    (void)unused;
    return deflateInit2(&compressor, Z_DEFAULT_COMPRESSION, Z_DEFLATED, WINDOW_WITH_GZIP_HEADER,
        MEMORY_LEVEL, Z_DEFAULT_STRATEGY);
}

void close_compressor(zipper_executor *unused) {
    (void)unused;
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

/* Posting waits while the lane is full, and a block counts there until the writer has taken it. So
 * the memory stays flat, whichever of reading, compressing and writing is the slowest. */
static void read_blocks(void) {
    while (!feof(stdin)) {
        struct block *block = malloc(sizeof *block);
        require(block ? 0 : ENOMEM, "read");
        block->plain_size = fread(block->plain, 1, sizeof block->plain, stdin);
        require(ferror(stdin) ? errno : 0, "read");
        zipper_task task = zipper_task_compress_block(block);
        require(zipper_lane_post(pool, &lane, &block->job, task, ZIPPER_FOREVER), "start a worker");
    }
    zipper_lane_close(pool, &lane);
}

/* The lane gives the blocks back in the order in which they were read. */
static void *write_blocks(void *unused) {
    for (zipper_future *job; zipper_lane_take(pool, &lane, &job, ZIPPER_FOREVER) == 0;) {
        struct block *block = job->task.args.compress_block.block;
        require(zipper_get(job, 0), "compress");
        require(fwrite(block->packed, block->packed_size, 1, stdout) == 1 ? 0 : errno, "write");
        free(block);
    }
    return unused;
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

    require(zipper_create(&pool, &options), "create the pool");
    lane.width = (unsigned)zipper_get_stats(pool).max_size;
    lane.capacity = (size_t)BLOCKS_PER_WORKER * lane.width;
    pthread_t writer;
    require(pthread_create(&writer, NULL, write_blocks, NULL), "start the writer");
    read_blocks();
    pthread_join(writer, NULL);
    zipper_destroy(pool);
    require(fclose(stdout) == 0 ? 0 : errno, "write");
    return EXIT_SUCCESS;
}
