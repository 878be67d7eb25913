//> Records: futures that the pool makes for itself

/* A task that came without a future gets a record for as long as it waits in a list. Records come
 * from blocks, under a lock of their own. A worker keeps a few, and so takes that lock only once in
 * a while. */
typedef union pool__record {
    pool_future future;
    _Alignas(POOL__CACHE_LINE / 2) char start; /* of a line, so that a small task needs only one */
} pool__record;

typedef struct pool__block {
    pool__link link; /* in `spare_blocks` while empty, and else in `open_blocks` until full */
    pool__link *free_records;
    size_t used, touched, size; /* in records */
    _Alignas(POOL__CACHE_LINE) pool__record records[];
} pool__block;

enum { POOL__BLOCK_RECORDS = (size_t)255 * 1024 / sizeof(pool__record) + 1 };
enum { POOL__KEPT_RECORDS = (size_t)4 * 1024 / sizeof(pool__record) + 1 };

/* A backlog swings by several blocks, and a new one costs a page fault for every few records. So
 * that many empty ones are kept while the workers are at work, and one once they sleep. */
enum { POOL__SPARES_AT_WORK = 16 };

/* Until pool__give_record, all is called with the records' lock, or when there is no other thread.
 */

static pool__block *pool__take_spare_block(pool_executor *self) {
    pool__block *block = POOL__OWNER(self->spare_blocks.first, pool__block, link);
    pool__unlink(&self->spare_blocks, &block->link);
    self->spare_count--;
    return block;
}

static void pool__add_spare_block(pool_executor *self, pool__block *block, size_t size) {
    *block = (pool__block){.size = size};
    pool__insert_after(&self->spare_blocks, NULL, &block->link);
    self->spare_count++;
}

static void pool__trim_blocks(pool_executor *self, unsigned most) {
    while (self->spare_count > most) {
        pool__block *block = pool__take_spare_block(self);
        self->block_count--;
        pool__deallocate_burst(
            self->context, block, sizeof *block + block->size * sizeof(pool__record));
    }
}

POOL__RARE static bool pool__make_block(pool_executor *self, size_t size) {
    if (size > SIZE_MAX / 2 / sizeof(pool__record))
        return false;
    pool__block *block =
        pool__allocate_for_burst(self->context, sizeof *block + size * sizeof(pool__record));
    if (!block)
        return false;
    pool__add_spare_block(self, block, size);
    self->block_count++;
    return true;
}

static bool pool__make_first_block(pool_executor *self) {
#if POOL__HAS_RESERVED_RECORDS
    /* One for each place, and those that each worker may keep. */
    size_t kept = self->core_size * ((size_t)POOL__KEPT_RECORDS + 2);
    return pool__make_block(self, self->capacity + kept + 2);
#else
    return pool__make_block(self, POOL__BLOCK_RECORDS);
#endif
}

static pool__block *pool__block_of(pool_future *record) {
    return POOL__OWNER((pool__record *)record - record->index, pool__block, records);
}

static void pool__return_record(pool_executor *self, pool_future *record) {
    pool__block *block = pool__block_of(record);
    record->link.next = block->free_records;
    block->free_records = &record->link;
    if (block->used-- == block->size)
        pool__append(&self->open_blocks, &block->link);
    if (block->used > 0)
        return;
    pool__unlink(&self->open_blocks, &block->link);
    pool__add_spare_block(self, block, block->size);
}

static void pool__return_chain(pool_executor *self, pool__link *chain) {
    for (pool__link *next; chain; chain = next) {
        next = chain->next;
        pool__return_record(self, pool__future_at(chain));
    }
}

/* Takes the first of a chain of records that are free. */
static pool_future *pool__pop_record(pool__link **chain) {
    pool__link *first = *chain;
    first->previous = NULL; /* a store first, so that its line comes in one transfer */
    *chain = first->next;
    pool__prefetch_to_write(*chain ? *chain : first);
    return pool__future_at(first);
}

/* NULL if there is no memory. New records lie side by side, which suits a long backlog. Used ones
 * come first once half are free, so that a short backlog touches little memory. */
static pool_future *pool__take_record(pool_executor *self) {
    if (!self->adopted && self->strays)
        self->adopted = atomic_exchange(&self->strays, NULL);
    if (self->adopted)
        return pool__pop_record(&self->adopted);
    if (!self->open_blocks.first) {
        if (self->spare_count == 0 && !pool__make_block(self, POOL__BLOCK_RECORDS))
            return NULL;
        pool__append(&self->open_blocks, &pool__take_spare_block(self)->link);
    }
    pool__block *block = POOL__OWNER(self->open_blocks.first, pool__block, link);
    pool_future *record;
    bool is_crowded = block->used >= POOL__KEPT_RECORDS && block->used > block->touched / 2;
    if (!block->free_records || (is_crowded && block->touched < block->size)) {
        record = &block->records[block->touched].future;
        record->index = (unsigned)block->touched++;
    } else {
        record = pool__pop_record(&block->free_records);
    }
    if (++block->used == block->size)
        pool__unlink(&self->open_blocks, &block->link);
    return record;
}

/* Gives the job a record, unless it has a future. Returns false if there is no memory. */
static bool pool__give_record(pool_executor *self, pool__job *job) {
    if (job->future)
        return true;
    pool__worker *own = pool__own_worker(self);
    pool_future *record = own ? pool__future_at(own->kept_records) : NULL;
    if (record) {
        own->kept_records = record->link.next;
        own->kept_count--;
    } else {
        pool__lock(&self->records_lock);
        record = pool__take_record(self);
        pool__unlock(&self->records_lock);
        if (!record)
            return false;
    }
    unsigned index = record->index;
    pool__arm(record, self, job->task, POOL__FOR_NO_ONE);
    record->index = index;
    job->future = record;
    job->task = &record->task;
    return true;
}

static void pool__return_and_unlock(pool_executor *self, pool__link *chain, unsigned spares) {
    pool__return_chain(self, chain);
    pool__trim_blocks(self, spares);
    pool__unlock(&self->records_lock);
}

/* Many workers may come at once, so none waits for the lock. It leaves its records as strays, to
 * be used again. */
static void pool__return_kept_records(pool_executor *self, pool__worker *worker, unsigned spares) {
    pool__link *chain = worker->kept_records;
    worker->kept_records = NULL;
    worker->kept_count = 0;
    if (pool__try_lock(&self->records_lock)) {
        pool__return_and_unlock(self, chain, spares);
    } else if (chain) {
        pool__link *last = chain;
        while (last->next)
            last = last->next;
        last->next = self->strays;
        while (!atomic_compare_exchange_weak(&self->strays, &last->next, chain)) {
        }
        pool__show(&self->has_strayed, true);
    }
}

static void pool__free_record(pool_executor *self, pool_future *record) {
    pool__worker *own = pool__own_worker(self);
    if (own) {
        if (own->kept_count == POOL__KEPT_RECORDS)
            pool__return_kept_records(self, own, POOL__SPARES_AT_WORK);
        record->link.next = own->kept_records;
        own->kept_records = &record->link;
        own->kept_count++;
        return;
    }
    record->link.next = NULL;
    pool__lock(&self->records_lock);
    pool__return_and_unlock(self, &record->link, 1);
}

/* Takes NULL. */
static bool pool__is_record(const pool_future *future) {
    return future && future->observer == POOL__FOR_NO_ONE;
}

/* Called with the records' lock, which it gives up. */
static void pool__return_strays(pool_executor *self, unsigned spares) {
    self->has_strayed = false;
    pool__return_chain(self, self->adopted);
    self->adopted = NULL;
    pool__return_and_unlock(self, atomic_exchange(&self->strays, NULL), spares);
}

/* For a worker that is about to sleep. What is kept could pin the blocks of a burst. */
static void pool__trim_records(pool_executor *self, pool__worker *worker, bool is_quiet) {
    if (self->block_count <= 1)
        return;
    if (worker->kept_records)
        pool__return_kept_records(self, worker, 1);
    if (is_quiet && self->has_strayed) {
        pool__lock(&self->records_lock);
        pool__return_strays(self, 1);
    }
}

static void pool__close_records(pool_executor *self) {
    pool__lock(&self->records_lock);
    pool__return_strays(self, 0);
}

//> into future flags
unsigned index; /* of a record, in its block */

//> into settled fields
atomic_uint block_count; /* written under the records' lock */

//> into worker fields
pool__link *kept_records;
unsigned kept_count;

//> into shared fields
_Alignas(POOL__CACHE_LINE) pool__mutex records_lock;
pool__list open_blocks, spare_blocks;
unsigned spare_count;
pool__link *adopted; /* strays that are next to be used */
_Alignas(POOL__CACHE_LINE) _Atomic(pool__link *) strays;
atomic_bool has_strayed; /* since all were last returned */
