//> The range and the reduction of each task

enum { POOL__MOST_PIECES = 256 };

#if POOL__HAS_REDUCE
/* Each piece's result waits on the caller's stack, so a large one gets fewer pieces. */
#define POOL__PIECES_OF(result)                                                                    \
    (sizeof(result) <= 32 ? 256U : sizeof(result) >= 512 ? 16U : (unsigned)(8192 / sizeof(result)))

typedef union pool__partials {
    //> insert partials
} pool__partials;
#endif

//> insert ranges
