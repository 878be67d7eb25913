#include "two_pools.h"

#include <stdio.h>

int main(void) {
    printf("%d\n", through_two_pools(20));
    return 0;
}
