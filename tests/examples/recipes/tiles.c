#include "recipe.h"

#include <assert.h>

/* Neither is a whole number of tiles. */
enum { HEIGHT = 2 * TILE + 5, WIDTH = 3 * TILE + 1 };

int main(void) {
    static float from[HEIGHT * WIDTH], to[WIDTH * HEIGHT];
    for (int i = 0; i < HEIGHT * WIDTH; i++)
        from[i] = (float)(i + 1);
    matrix_executor *pool = NULL;
    assert(matrix_create(&pool, &(matrix_options){.cpus = 4}) == 0);
    assert(transpose(pool, from, to, HEIGHT, WIDTH) == 0);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            assert(to[x * HEIGHT + y] == from[y * WIDTH + x]);
    assert(transpose(pool, from, to, HEIGHT, 0) == 0);
    return matrix_destroy(pool);
}
