#include "recipe.h"

#include <assert.h>

enum { HEIGHT = 500, WIDTH = 201 };

int main(void) {
    static int rows[HEIGHT][WIDTH], medians[HEIGHT];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            rows[y][x] = 1000 * y + x * 7 % WIDTH;
    table_executor *pool = NULL;
    assert(table_create(&pool, &(table_options){.cpus = 4}) == 0);
    assert(medians_of(pool, rows[0], HEIGHT, WIDTH, medians) == 0);
    for (int y = 0; y < HEIGHT; y++)
        assert(medians[y] == 1000 * y + WIDTH / 2);
    return table_destroy(pool);
}
