/* first-route as a plain recursive C program, for a 10x10 grid of # . S G. It records nothing. */
#include <stdio.h>

enum { SIDE = 10, OPEN = 0, WALL = 1, MARK = 2 };

static int grid[SIDE][SIDE];

static int search(int row, int col) {
    static const int down[] = {0, 1, -1, 0}, right[] = {1, 0, 0, -1};
    if (row == SIDE - 2 && col == SIDE - 2) {
        grid[row][col] = MARK;
        return 1;
    }
    for (int way = 0; way < 4; way++) {
        int r = row + down[way], c = col + right[way];
        if (r < 0 || r >= SIDE || c < 0 || c >= SIDE || grid[r][c] != OPEN) continue;
        grid[row][col] = MARK;
        if (search(r, c)) return 1;
        grid[row][col] = OPEN;
    }
    return 0;
}

int main(int argc, char **argv) {
    FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        char symbol;
        if (!file || fscanf(file, " %c", &symbol) != 1) return 2;
        grid[cell / SIDE][cell % SIDE] = symbol == '#' ? WALL : OPEN;
    }
    puts(search(1, 1) ? "A route." : "No route.");
    return 0;
}
