#include <stdio.h>
#include <string.h>

/* The hall has a border of zeros, so that every cell has eight neighbours. */
static char hall[256][256], next[256][256];

int main(void) {
    int height = 0, count;
    while (scanf("%250s", next[height + 1] + 1) == 1) height++;
    do {
        memcpy(hall, next, sizeof hall);
        count = 0;
        for (int y = 1; y <= height; y++) {
            for (int x = 1; hall[y][x]; x++) {
                int occupied = 0;
                for (int i = 0; i < 9; i++) occupied += hall[y + i / 3 - 1][x + i % 3 - 1] == '#';
                if (hall[y][x] == 'L' && occupied == 0) next[y][x] = '#';
                if (hall[y][x] == '#' && occupied > 4) next[y][x] = 'L';
                count += next[y][x] == '#';
            }
        }
    } while (memcmp(hall, next, sizeof hall));
    printf("%d\n", count);
    return 0;
}
