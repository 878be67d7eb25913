//> Where queued records are kept

typedef union pool__cell {
    pool_future record;
    union pool__cell *next_free;
} pool__cell;

typedef struct pool__block {
    pool__link link; /* in `open_blocks` while it is neither full nor empty */
    pool__cell *free_cells;
    size_t used, touched, size; /* in cells */
    pool__cell cells[];
} pool__block;

enum { POOL__BLOCK_CELLS = (size_t)255 * 1024 / sizeof(pool__cell) + 1 };

/* Takes NULL. Needs no lock. */
static void pool__free_block(pool_executor *self, pool__block *block) {
    if (block)
        pool__deallocate_burst(
            self->context, block, sizeof *block + block->size * sizeof(pool__cell));
}

/* Needs no lock. */
POOL__RARE static int pool__add_spare_block(pool_executor *self, size_t cells) {
    if (cells > SIZE_MAX / 2 / sizeof(pool__cell))
        return ENOMEM;
    pool__block *block =
        pool__allocate_for_burst(self->context, sizeof *block + cells * sizeof(pool__cell));
    if (!block)
        return ENOMEM;
    *block = (pool__block){.size = cells};
    self->spare_block = block;
    return 0;
}

/* Makes sure that pool__keep can keep the job, for as long as the lock is held. */
static int pool__reserve_record(pool_executor *self, const pool__job *job) {
    if (!job->future || job->future->observer != POOL__FOR_NO_ONE || self->open_blocks.first ||
        self->spare_block)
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
    if (!self->open_blocks.first) {
        pool__append(&self->open_blocks, &self->spare_block->link);
        self->spare_block = NULL;
    }
    pool__block *block = POOL__OWNER(self->open_blocks.first, pool__block, link);
    pool__cell *cell = block->free_cells;
    if (cell)
        block->free_cells = cell->next_free;
    else
        cell = &block->cells[block->touched++];
    pool__prefetch_next_cell(block);
    if (++block->used == block->size)
        pool__unlink(&self->open_blocks, &block->link);
    cell->record = *job->future;
    cell->record.part_of.block = block;
    return pool__job_of(&cell->record);
}

/* Does nothing to a future that is in no block. One empty block stays, as the spare. */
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
    *block = (pool__block){.size = block->size};
    pool__free_block(self, self->spare_block);
    self->spare_block = block;
}

//> into fields
pool__list open_blocks;
struct pool__block *spare_block;
