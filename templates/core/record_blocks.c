//> Where queued records are kept

typedef union pool__cell {
    pool_future record;
    union pool__cell *next_free;
} pool__cell;

typedef struct pool__block {
    pool__link link; /* in `spare_blocks` while empty, and else in `open_blocks` until full */
    pool__cell *free_cells;
    size_t used, touched, size; /* in cells */
    pool__cell cells[];
} pool__block;

enum { POOL__BLOCK_CELLS = (size_t)255 * 1024 / sizeof(pool__cell) + 1 };

/* A backlog swings by several blocks, and a new one costs a page fault for every few records. So
 * that many empty ones are kept while the workers are at work, and one once they sleep. */
#if POOL__HAS_TIMERS
enum { POOL__SPARES_AT_WORK = 1 };
#else
enum { POOL__SPARES_AT_WORK = 16 };
#endif

static pool__block *pool__take_spare(pool_executor *self) {
    pool__block *block = POOL__OWNER(self->spare_blocks.first, pool__block, link);
    pool__unlink(&self->spare_blocks, &block->link);
    self->spare_count--;
    return block;
}

static void pool__add_spare(pool_executor *self, pool__block *block, size_t cells) {
    *block = (pool__block){.size = cells};
    pool__prepend(&self->spare_blocks, &block->link);
    self->spare_count++;
}

/* Also for pool_destroy, without the lock. */
static void pool__trim_spares(pool_executor *self, unsigned most) {
    while (self->spare_count > most) {
        pool__block *block = pool__take_spare(self);
        pool__deallocate_burst(
            self->context, block, sizeof *block + block->size * sizeof(pool__cell));
    }
}

/* Also for pool_create, without the lock. */
POOL__RARE static int pool__add_spare_block(pool_executor *self, size_t cells) {
    if (cells > SIZE_MAX / 2 / sizeof(pool__cell))
        return ENOMEM;
    pool__block *block =
        pool__allocate_for_burst(self->context, sizeof *block + cells * sizeof(pool__cell));
    if (!block)
        return ENOMEM;
    pool__add_spare(self, block, cells);
    return 0;
}

/* Makes sure that pool__keep can keep the job, for as long as the lock is held. */
static int pool__reserve_record(pool_executor *self, const pool__job *job) {
    if (!job->future || job->future->observer != POOL__FOR_NO_ONE || self->open_blocks.first ||
        self->spare_count > 0)
        return 0;
    return pool__add_spare_block(self, POOL__BLOCK_CELLS);
}

/* A worker has its lines, and each lock waits for the stores before it. */
static void pool__prefetch_next_cell(const pool__block *block) {
    const size_t ahead = block->touched + 2;
    const pool__cell *cell = block->free_cells;
    if (!cell && ahead < block->size)
        cell = &block->cells[ahead];
    if (cell)
        pool__prefetch_future(&cell->record);
}

/* The job as a queue may hold it: with its record, if it has one, off its submitter's stack. */
static pool__job pool__keep(pool_executor *self, const pool__job *job) {
    POOL__ASSERT_HELD(&self->lock);
    if (!job->future || job->future->observer != POOL__FOR_NO_ONE)
        return *job;
    if (!self->open_blocks.first)
        pool__append(&self->open_blocks, &pool__take_spare(self)->link);
    pool__block *block = POOL__OWNER(self->open_blocks.first, pool__block, link);
    pool__cell *cell = block->free_cells;
    if (cell)
        block->free_cells = cell->next_free;
    else
        cell = &block->cells[block->touched++];
    pool__prefetch_next_cell(block);
    if (++block->used == block->size)
        pool__unlink(&self->open_blocks, &block->link);
#if POOL__HAS_TIMERS
    cell->record = *job->future;
#else
    /* Nothing has changed it since it was armed, and a copy would wait for those stores. */
    pool__arm(&cell->record, self, job->task, POOL__FOR_NO_ONE);
#endif
    cell->record.part_of.block = block;
    return pool__job_of(&cell->record);
}

/* Does nothing to a future that is in no block. */
static void pool__free_record(pool_executor *self, pool_future *record) {
    pool__block *block = record->part_of.block;
    if (!block)
        return;
    pool__cell *cell = (pool__cell *)record;
    cell->next_free = block->free_cells;
    block->free_cells = cell;
    if (block->used-- == block->size)
        pool__append(&self->open_blocks, &block->link);
    if (block->used > 0)
        return;
    pool__unlink(&self->open_blocks, &block->link);
    pool__add_spare(self, block, block->size);
    pool__trim_spares(self, POOL__SPARES_AT_WORK);
}

//> into fields
pool__list open_blocks, spare_blocks;
unsigned spare_count;
