#include <stdio.h>

int tour(void);

int main(void) {
    printf("tour: %d\n", tour());
    return 0;
}
