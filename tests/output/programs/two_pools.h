#ifndef TWO_POOLS_H
#define TWO_POOLS_H

/* 2n + 1, or something else if a pool misbehaves. */
int through_two_pools(int n);

#endif
